// A game with no server. It knows no rule: each reply is looked up in tables, by a draw.

/** @param {number} count */
function anyBelow(count) {
  return Math.floor(Math.random() * count);
}

class SavedPage {
  /** @param {SavedData} given */
  constructor(given) {
    this.given = given;
    this.board = new Board(given.game, (place) => this.onMove(place));
    this.main = make("main");
    this.trouble = announcement("trouble");
    document.body.append(this.trouble, this.main);
    /** @type {Progress} */
    this.progress = recall(`page:${given.id}`) ?? this.fresh(1);
    if (this.progress.moves.length) this.show();
    else this.showInstructions();
  }

  /** @param {number} attempt */
  fresh(attempt) {
    const words = this.given.names.parts.map((part) => part[anyBelow(part.length)]);
    const code_name = [...words, 100 + anyBelow(900)].join("-");
    const deal = anyBelow(this.given.deals.length);
    return { deal, moves: [], attempt, after_debrief: attempt > 1, code_name };
  }

  get deal() {
    return this.given.deals[this.progress.deal];
  }

  get tables() {
    return this.given.tables[this.deal.tables];
  }

  keep() {
    if (remember(`page:${this.given.id}`, this.progress)) return;
    say(this.trouble, "This browser cannot save your game, so do not reload or leave the page.");
  }

  showInstructions() {
    const start = button("Start", () => this.show(), "primary");
    const saving = make("p", "muted", "You can leave this page and come back to your game.");
    arrange(this.main, [instructions(this.given.game, start, saving)]);
  }

  /** @param {number} place */
  onMove(place) {
    this.progress.moves.push(place);
    this.show();
  }

  rounds() {
    const { replies, memory } = this.tables;
    let history = "";
    return this.progress.moves.map((own, round) => {
      const context = memory ? history.slice(-2 * memory) : "";
      const reply = Number(replies[context][Number(this.deal.draws[round])]);
      history += `${own}${reply}`;
      return /** @type {Round} */ ([own, reply]);
    });
  }

  /** @param {Round[]} rounds */
  totals(rounds) {
    const sums = Object.entries(this.tables.scores).map(([name, table]) => [
      name,
      rounds.reduce((sum, [own, reply]) => sum + table[own][reply], 0),
    ]);
    return /** @type {Record<string, number>} */ (Object.fromEntries(sums));
  }

  show() {
    const { game, step, first_words } = this.given;
    const [rounds, end] = [this.rounds(), this.deal.draws.length];
    const [totals, last] = [this.totals(rounds), rounds[rounds.length - 1]];
    this.keep();
    if (rounds.length >= end) {
      for (const name of this.tables.averaged) totals[name] /= end;
      return this.showEnding(totals);
    }
    this.board.show({
      number: rounds.length,
      scene: PICTURES[game.name].sceneAfter?.(rounds, totals, game),
      words: last ? this.tables.words[last[0]][last[1]] : first_words,
      clock: `${step} ${rounds.length} of ${end}`,
      share_done: rounds.length / end,
      is_finished: false,
    });
    arrange(this.main, [this.board.element]);
  }

  /** @param {Record<string, number>} results */
  showEnding(results) {
    const [headline, ...remarks] = this.given.secrets[this.deal.secret];
    const scores = Object.entries(results).map(([name, value]) => {
      const shown = this.tables.averaged.includes(name) ? percent(value) : String(value);
      const [label, meaning] = this.given.measures[name];
      const figure = make("strong", "figure", shown);
      return make("div", "card", label, figure, make("small", "", meaning));
    });
    const summary = make(
      "section",
      "",
      make("h1", "", "Your game is over"),
      make("p", "lead", headline),
      ...remarks.map((remark) => make("p", "", remark)),
      make("div", "pair results", ...scores),
    );
    const again = make(
      "details",
      "",
      make("summary", "", "Play again"),
      make("p", "", "Hand this game in first. The next one will be marked as a later attempt."),
      button("Forget this game, and start another", () => {
        this.progress = this.fresh(this.progress.attempt + 1);
        this.keep();
        this.showInstructions();
      }),
    );
    arrange(this.main, [summary, this.handingIn(results), again]);
  }

  /** @param {Record<string, number>} results */
  handingIn(results) {
    const [name, code, state] = [make("input"), make("textarea", "code"), announcement("state")];
    Object.assign(name, { value: this.progress.code_name, maxLength: this.given.names.longest });
    code.readOnly = true;
    code.value = shortCode(this.given, this.progress);
    const copy = button("Copy the code", () => {
      code.select();
      // The newer way to copy is refused on a page that comes by plain HTTP.
      say(state, document.execCommand("copy") ? "The code is copied." : "Copy the selected code.");
    });
    const save = button("Save the file", () => this.saveFile(results));
    name.addEventListener("input", () => {
      const tidied = name.value.replace(/[\s\p{Cc}\p{Cs}]+/gu, " ").trim();
      this.progress.code_name = tidied || this.progress.code_name;
      copy.disabled = save.disabled = !tidied;
      code.value = tidied ? shortCode(this.given, this.progress) : "";
      say(state, tidied ? "" : "Type a code name.");
      this.keep();
    });
    return make(
      "section",
      "",
      make("h2", "", "Hand it in"),
      make("p", "", "Give your lecturer either the code or the file. Both hold the same game."),
      make("label", "field", "Your code name, which should not be your real name", name),
      make("label", "field", "Your game's code", code),
      make("div", "moves", copy, save),
      state,
    );
  }

  /** @param {Record<string, number>} results */
  saveFile(results) {
    const { code_name, attempt, after_debrief } = this.progress;
    const moves = this.progress.moves.map((place, time) => ({ ...this.given.moves[place], time }));
    const tries = attempt > 1 ? { attempt, after_debrief } : {};
    const file = { ...this.given.file, code_name, seed: this.deal.seed, results, moves, ...tries };
    const link = make("a");
    link.href = URL.createObjectURL(new Blob([JSON.stringify(file)], { type: "application/json" }));
    link.download = `${this.given.game.name}-${code_name.replace(/[^\p{L}\p{N}]+/gu, "-")}.json`;
    link.click();
  }
}

new SavedPage(GIVEN);
