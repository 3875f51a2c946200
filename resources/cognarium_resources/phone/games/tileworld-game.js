// The agent's field of view, with the agent always in the middle. One unit is one square.

/**
 * @typedef {object} SteeringScene
 * @property {number} radius
 * @property {[number, number, number][]} items Kind, east and north.
 * @property {number} score
 * @property {string} outcome
 * @property {number | null} heading
 */

/**
 * @param {number} kind
 * @param {{tile: number, hole: number}} codes
 */
function thing(kind, codes) {
  if (kind === codes.hole) return shape("circle", { r: 0.38, class: "hole" });
  if (kind !== codes.tile) return agentShape("other");
  return shape("rect", { x: -0.38, y: -0.38, width: 0.76, height: 0.76, class: "tile" });
}

/** @param {string} look */
function agentShape(look) {
  return shape("path", { d: "M0,-.48 .48,0 0,.48 -.48,0Z", class: look });
}

PICTURES["tileworld-game"] = {
  /** @param {SteeringScene} scene */
  draw(scene, { constants }) {
    const edge = scene.radius + 0.5;
    const [x, y] = scene.heading === null ? [0, 0] : constants.steps[scene.heading];
    let lines = "";
    for (let at = -edge - 1; at <= edge + 1; at += 1) lines += `M${at},-9V9M-9,${at}H9`;
    const items = scene.items.map(([kind, east, north]) =>
      shape("g", { transform: `translate(${east} ${-north})` }, thing(kind, constants)),
    );
    const ground = shape("g", {}, shape("path", { d: lines, class: "lines" }), ...items);
    // The ground slides, since a step across empty squares would otherwise not show.
    if (scene.outcome === "moved" || scene.outcome === "scored") {
      ground.animate({ transform: [`translate(${x}px, ${-y}px)`, "none"] }, 110);
    }
    const ahead = { transform: `translate(${x} ${-y})` };
    const seen = scene.items.map(
      ([kind, east, north]) => `${constants.kinds[kind]} at ${east} east and ${north} north`,
    );
    const sight = shape(
      "svg",
      {
        viewBox: `${-edge} ${-edge} ${2 * edge} ${2 * edge}`,
        class: "sight",
        role: "img",
        "aria-label": seen.join(". ") || "Nothing in sight",
      },
      ground,
      agentShape("own"),
      shape("text", { transform: "translate(0 .08) scale(.014)" }, "You"),
      scene.outcome === "dropped" &&
        shape("path", { ...ahead, d: "M-.2,-.2 .2,.2M.2,-.2 -.2,.2", class: "dropped" }),
      scene.outcome === "scored" && shape("circle", { ...ahead, r: 0.42, class: "scored" }),
    );
    const key = Object.entries(constants.kinds).map(([kind, name]) =>
      make("span", "", shape("svg", { viewBox: "-.5 -.5 1 1" }, thing(+kind, constants)), name),
    );
    const score = make("p", "score", `Score ${scene.score}`);
    return make("div", "", score, sight, make("p", "key", ...key));
  },
};
