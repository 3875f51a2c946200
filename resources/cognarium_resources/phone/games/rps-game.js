// The last round, the few before it, and the score.

/** @typedef {{recent: Round[], tally: number[], points: number}} MatchScene */

const HANDS = ["✊", "✋", "✌️"];
// In the order of their codes.
const OUTCOMES = [
  { word: "Tie", mark: "=", look: "muted" },
  { word: "Win", mark: "✓", look: "good" },
  { word: "Loss", mark: "✗", look: "bad" },
];

PICTURES["rps-game"] = {
  /** @param {MatchScene} scene */
  draw(scene, game) {
    const outcomeOf = (/** @type {Round} */ [own, bot]) =>
      OUTCOMES[game.constants.outcomes[own][bot]];
    const last = scene.recent[scene.recent.length - 1];
    const [you, bot] = ["You", "Bot"].map((who, side) =>
      make(
        "div",
        "card",
        make("strong", "", who),
        make("span", "hand", last ? HANDS[last[side]] : "?"),
        make("span", "move", last ? game.buttons[last[side]].label : ""),
      ),
    );
    const { mark = "", word = "", look = "" } = last ? outcomeOf(last) : {};
    const earlier = scene.recent.map((round) =>
      make(
        "div",
        "",
        ...round.map((move) => make("span", "", HANDS[move])),
        make("span", outcomeOf(round).look, outcomeOf(round).mark),
      ),
    );
    const names = make("div", "muted names", make("span", "", "You"), make("span", "", "Bot"));
    const [ties, wins, losses] = scene.tally;
    const points = String(scene.points).replace("-", "−");
    return make(
      "div",
      "",
      make("p", "score", `Points ${points} · Won ${wins} · Tied ${ties} · Lost ${losses}`),
      make("div", "pair", you, make("div", `outcome ${look}`, make("span", "", mark), word), bot),
      make("div", "recent", Boolean(last) && names, ...earlier),
    );
  },

  /** @returns {MatchScene} */
  sceneAfter(rounds, totals, { constants }) {
    const tally = [0, 0, 0];
    for (const [own, bot] of rounds) tally[constants.outcomes[own][bot]] += 1;
    return { recent: rounds.slice(-constants.shown), tally, points: totals.points };
  },
};
