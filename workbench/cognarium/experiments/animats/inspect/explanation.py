"""One trial of an inspected life, and the reason for its guess in words."""

from dataclasses import dataclass

import numpy as np

from cognarium.experiments.animats.inspect.anatomy import INPUT
from cognarium.experiments.animats.inspect.inspection import AnimatInspection
from cognarium_kernels.animats.state import Floats


def signed(value: float, decimals: int = 2) -> str:
    text = f"{value:+,.{decimals}f}".replace("-", "−")
    return text if value else text[1:]


@dataclass(frozen=True)
class Moment:
    """One trial of an inspected life. Trial 0 is birth, with weights but no activity or guess."""

    seen: AnimatInspection
    trial: int

    @property
    def activity(self) -> Floats:
        if not self.trial:
            return np.zeros(len(self.seen.anatomy.names), np.float32)
        return self.seen.stretch.activity(self.trial)

    @property
    def weights(self) -> Floats:
        """Those that made this trial's guess."""
        return self.seen.stretch.weights_after(max(self.trial - 1, 0))

    @property
    def learned(self) -> Floats:
        return self.seen.stretch.weights_after(self.trial)

    @property
    def guess(self) -> int:
        return int(self.seen.life.guesses[self.trial - 1])

    def was_right(self, trial: int) -> bool:
        return bool(self.seen.life.guesses[trial - 1] == self.seen.life.digits[trial - 1])

    def _bias(self, node: int) -> float:
        return float(self.seen.genome[self.seen.anatomy.bias_gene(node)])

    @property
    def strongest(self) -> int | None:
        """The node that pushed the output hardest toward its sign. None if the bias did."""
        anatomy, activity = self.seen.anatomy, self.activity
        voters = anatomy.layers[-2]
        side = 1 if activity[-1] >= 0 else -1
        pushes = side * self.weights[-len(voters) :] * activity[voters]
        if pushes.max() <= max(side * self._bias(anatomy.output), 0):
            return None
        return voters[int(pushes.argmax())]

    def sentence(self) -> str:
        if not self.trial:
            return "It is newborn. It has the weights that it inherited, and it has yet to guess."
        if INPUT in self.seen.question.lesion.silenced:
            heard = "It cannot hear whether it was right."
        elif self.trial == 1:
            heard = "This is its first trial, so it has heard nothing."
        else:
            heard = f"It heard that its last guess was {self._outcome(self.trial - 1)}."
        guessed = f"so it guessed {self.guess}, which was {self._outcome(self.trial)}"
        return f"{heard} {self._cause()}, {guessed}."

    def _outcome(self, trial: int) -> str:
        return "right" if self.was_right(trial) else "wrong"

    def _cause(self) -> str:
        output, threshold = float(self.activity[-1]), self.seen.network.guess_threshold
        if output and not threshold:
            node = self.strongest
            cause = "Its bias" if node is None else f"Node {self.seen.anatomy.names[node]}"
            return f"{cause} did most to push its output {'above' if self.guess else 'below'} 0"
        # Two decimals could hide which side of the threshold it fell.
        value = signed(output, 4 if 0 < abs(output - threshold) < 0.01 else 2)
        side = "reached" if self.guess else "missed"
        return f"Its output of {value} {side} the threshold of {threshold:g}".replace("-", "−")

    def node_words(self, node: int) -> str:
        lines = [self.seen.anatomy.names[node]]
        if node in self.seen.question.lesion.silenced:
            return f"{lines[0]} is silenced."
        if self.trial:
            lines.append(f"Its activity is {signed(self.activity[node], 4)}.")
        if node != INPUT:
            lines.append(f"It adds a bias of {signed(self._bias(node), 4)} to what it receives.")
        return "\n".join(lines)

    def synapse_words(self, synapse: int) -> str:
        anatomy, genome = self.seen.anatomy, self.seen.genome
        used, learned = self.weights[synapse], self.learned[synapse]
        lines = [anatomy.synapse_name(synapse)]
        if self.trial:
            change = f"by {signed(learned - used, 4)} to {signed(learned, 4)}"
            lines.append(f"Its weight was {signed(used, 4)} on trial {self.trial:,}.")
            lines.append(f"Learning then changed it {change}.")
        weight, rate = (signed(genome[gene], 4) for gene in (synapse, anatomy.rate_gene(synapse)))
        lines.append(f"It inherited a weight of {weight} and a learning rate of {rate}.")
        return "\n".join(lines)
