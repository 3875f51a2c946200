// Two lamps, with the last guess.

/** @typedef {{trials: number, correct: number, lit: number | null, votes: number[]}} ChoiceScene */

PICTURES["binary-choice"] = {
  /** @param {ChoiceScene} scene */
  draw(scene) {
    const lamps = [0, 1].map((side) => {
      const isLit = scene.lit === side;
      const guess = scene.votes[side] ? `${isLit ? "✓" : "✗"} Your guess` : "";
      return make(
        "div",
        "",
        make("div", isLit ? "lamp lit" : "lamp", isLit && "ON"),
        make("p", isLit ? "guess good" : "guess bad", guess),
      );
    });
    const score = scene.trials ? `${scene.correct} of ${scene.trials} correct` : "";
    return make("div", "", make("p", "score", score), make("div", "pair", ...lamps));
  },

  /** @returns {ChoiceScene} */
  sceneAfter(rounds, totals) {
    const [guess, lit] = rounds[rounds.length - 1] ?? [null, null];
    const votes = [0, 1].map((side) => Number(side === guess));
    return { trials: rounds.length, correct: totals.accuracy, lit, votes };
  },
};
