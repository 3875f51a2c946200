// A game on screen: its picture, what has just happened, and its buttons.

/** @type {Record<string, Picture>} By the game's name. Each file in `games` adds its own. */
const PICTURES = {};

/**
 * @param {GameInfo} game
 * @param {Child[]} ending
 */
function instructions(game, ...ending) {
  const words = [prose(game.html), prose(game.keys_html, "for-keyboard")];
  return make("section", "", make("h1", "", game.question), ...words, ...ending);
}

class Board {
  /**
   * @param {GameInfo} game
   * @param {(place: number, thoughtSeconds: number) => void} onMove
   */
  constructor(game, onMove) {
    this.game = game;
    this.number = -1;
    this.shownAt = 0;
    this.clock = make("span");
    this.bar = make("progress");
    this.bar.setAttribute("aria-label", "Progress of the game");
    this.picture = make("div", "picture");
    this.words = announcement("words");
    this.buttons = game.buttons.map((each, place) => {
      const made = button(each.label, () => onMove(place, (Date.now() - this.shownAt) / 1000));
      made.dataset.move = each.name;
      made.append(make("kbd", "for-keyboard", each.keys[0]));
      return made;
    });
    this.element = make(
      "section",
      `board ${game.name}`,
      make("div", "clock", this.clock, this.bar),
      this.picture,
      this.words,
      make("div", "moves", ...this.buttons),
    );
    document.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (!this.element.isConnected || event.ctrlKey || event.altKey || event.metaKey) return;
    const key = event.key.replace("Arrow", "").toUpperCase();
    const place = this.game.buttons.findIndex((each) =>
      each.keys.some((name) => name.toUpperCase() === key),
    );
    // A held key would play a whole game, and so would Enter held on a button.
    if (place >= 0 || (event.repeat && key === "ENTER")) event.preventDefault();
    if (place >= 0 && !event.repeat) this.buttons[place].click();
  }

  /**
   * @param {Turn} turn
   * @param {string} hindrance Why no move can be made now, if none can.
   */
  show(turn, hindrance = "") {
    if (turn.number !== this.number) {
      this.number = turn.number;
      this.shownAt = Date.now();
      arrange(this.picture, [PICTURES[this.game.name].draw(turn.scene, this.game)]);
    }
    say(this.clock, turn.clock);
    say(this.words, hindrance || turn.words);
    this.bar.value = turn.share_done;
    this.picture.classList.toggle("dimmed", Boolean(hindrance));
    for (const each of this.buttons) each.disabled = Boolean(hindrance);
  }
}
