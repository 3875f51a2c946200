// A student's page in a room: joining, and then the game and the lesson's questions.

const MOST_WAITING_MOVES = 3;
const NAME = "typed name"; // among the unsent answers, whose other keys have no space

/** @param {string} typed */
function tidyCode(typed) {
  return typed.replace(/%..|[^a-z0-9]/gi, "").toUpperCase();
}

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The game's half of the page. */
class GameScreen {
  /**
   * @param {GameInfo & {number: number}} game
   * @param {(place: number, thoughtSeconds: number) => void} onMove
   */
  constructor(game, onMove) {
    this.game = game;
    this.board = new Board(game, onMove);
    /** @type {Element | null} */
    this.debrief = null;
    this.hasRead = false;
    this.wait = announcement("lead");
    this.begin = button("Play", () => this.onRead(), "primary");
    this.intro = instructions(game, this.wait, this.begin);
    this.onRead = () => {};
    this.endWords = announcement("");
    this.ending = make("section", "", make("h1", "", "Your game is over"), this.endWords);
  }

  /** @param {RoomView} view */
  partFor({ phase, turn, has_debrief }) {
    if (has_debrief && this.debrief) return this.debrief;
    if (has_debrief || phase === "ended" || turn?.is_finished) {
      const wait = "The results come when your lecturer reveals them. Keep this page open.";
      say(this.endWords, has_debrief ? "Working out how it compares…" : wait);
      return this.ending;
    }
    if (turn && (turn.number > 0 || this.hasRead)) {
      this.board.show(turn, phase === "paused" ? "Your lecturer has paused the game." : "");
      return this.board.element;
    }
    const waits = { waiting: "Wait for your lecturer to start.", paused: "The game is paused." };
    const isHeld = phase === "waiting" || phase === "paused";
    say(this.wait, isHeld ? waits[phase] : turn ? "" : "The game is getting ready…");
    this.begin.hidden = isHeld || !turn;
    // Whoever has had to wait has read the rules, and goes straight into the game.
    this.hasRead = this.hasRead || phase === "waiting";
    return this.intro;
  }
}

class RoomPage {
  constructor() {
    this.code = tidyCode(location.pathname);
    this.token = "";
    /** @type {Record<string, string | number>} What has been typed, and not yet acknowledged. */
    this.unsent = {};
    this.sendAfter = 0;
    /** @type {{button: string, thought_s: number, game: number, number?: number}[]} */
    this.moves = [];
    /** @type {RoomView | null} */
    this.view = null;
    /** @type {LecturersPart | null} */
    this.room = null;
    /** @type {GameScreen | null} */
    this.screen = null;
    this.showsGame = true;
    this.news = "";
    this.link = new RoomLink(
      () => this.nextErrand(),
      (words) => say(this.trouble, words),
    );
    this.prompts = new Prompts((key, answer, afterMs) => this.onAnswer(key, answer, afterMs));
    this.codeName = make("strong", "code-name");
    this.trouble = announcement("trouble");
    this.tabs = ["Game", "Questions"].map((title, at) => button(title, () => this.turnTo(!at)));
    this.nav = make("nav", "", ...this.tabs);
    const who = make("span", "", make("span", "you-are", "You are "), this.codeName);
    this.header = make("header", "", who, this.nav);
    this.main = make("main");
    this.nameBox = make("input");
    this.nameState = announcement("muted state");
    this.naming = this.namingPart();
    this.lobby = make(
      "section",
      "",
      make("h1", "", "You have joined"),
      make("p", "", "Keep this page open. A game or a question will appear here."),
    );
    document.body.append(this.header, this.trouble, this.main);
    this.header.hidden = true;
    if (this.code) this.enter(this.code);
    else this.askForCode("");
    this.link.run();
  }

  namingPart() {
    this.nameBox.maxLength = /** @type {RoomData} */ (GIVEN).longest_name;
    this.nameBox.autocomplete = "off";
    this.nameBox.addEventListener("input", () =>
      this.onAnswer(NAME, this.nameBox.value, TYPING_PAUSE_MS),
    );
    const words = "It goes on the sheet of answers, and your lecturer may put it on the screen.";
    return make(
      "details",
      "",
      make("summary", "", "Add a name, if your lecturer asks for one"),
      make("label", "field", make("span", "muted", words), this.nameBox),
      this.nameState,
    );
  }

  /** @param {string} refusal */
  askForCode(refusal) {
    const box = make("input", "room-code");
    Object.assign(box, { value: this.code, autocomplete: "off", spellcheck: false });
    box.setAttribute("autocapitalize", "characters");
    const form = make(
      "form",
      "",
      make("h1", "", "Join the room"),
      make("label", "field", "Type the code that is on the projector.", box),
      refusal && make("p", "bad", refusal),
      make("button", "primary", "Join"),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (tidyCode(box.value)) this.enter(tidyCode(box.value));
    });
    this.token = "";
    this.view = this.room = this.screen = null;
    this.header.hidden = true;
    arrange(this.main, [form]);
  }

  /** @param {string} code */
  enter(code) {
    this.code = code;
    this.token = recall(`token:${code}`) ?? newToken();
    this.unsent = recall(`unsent:${code}`) ?? {};
    remember(`token:${code}`, this.token);
    history.replaceState(null, "", `/${code}`);
    arrange(this.main, [make("p", "lead", "Joining the room…")]);
    this.link.wake();
  }

  /**
   * @param {string} route
   * @param {object} details
   * @param {(refusal: string, reply?: any) => void} onDone
   * @returns {Errand}
   */
  errand(route, details = {}, onDone = () => {}) {
    return {
      route,
      details: { token: this.token, seen: this.view?.version ?? -1, ...details },
      onReply: (reply) => {
        if ("version" in reply) this.take(reply);
        onDone("", reply);
        this.show();
      },
      onRefusal: (words, status) => {
        if (status === 401) this.askForCode("That room is over, and another is open here.");
        else onDone(words);
      },
    };
  }

  nextErrand() {
    if (!this.token) return null;
    if (!this.view) {
      const details = { code: this.code, earlier_name: recall("code name") ?? "" };
      return this.errand("join", details, (refusal) => refusal && this.askForCode(refusal));
    }
    if (this.moves.length) return this.moveErrand();
    const [key] = Object.keys(this.unsent);
    if (key && Date.now() >= this.sendAfter) return this.answerErrand(key);
    const screen = this.screen;
    if (!(this.view.has_debrief && screen && !screen.debrief)) return this.errand("look");
    return this.errand("debrief", {}, (refusal, reply) => {
      if (refusal && this.view) this.view.has_debrief = false;
      else if ("own" in reply) screen.debrief = debriefScreen(reply);
    });
  }

  moveErrand() {
    const [move] = this.moves;
    // It keeps this number however often it is sent, so the room takes it once.
    const number = (move.number = move.number ?? this.view?.turn?.number ?? 0);
    return this.errand("move", move, () => {
      this.moves = this.view?.turn?.number === number + 1 ? this.moves.slice(1) : [];
      if (this.moves.length) this.link.wake();
    });
  }

  /** @param {string} key */
  answerErrand(key) {
    const answer = this.unsent[key];
    const onDone = (/** @type {string} */ refusal) => {
      if (this.unsent[key] !== answer) return;
      delete this.unsent[key];
      remember(`unsent:${this.code}`, this.unsent);
      if (key === NAME) say(this.nameState, refusal || "Your name is saved.");
      else if (refusal) this.prompts.tell(key, refusal);
      else this.prompts.tellSaved(key, answer);
    };
    if (key === NAME) return this.errand("name", { typed_name: answer }, onDone);
    return this.errand("answer", { prompt: key, answer }, onDone);
  }

  /**
   * @param {string} key
   * @param {string | number} answer
   * @param {number} afterMs
   */
  onAnswer(key, answer, afterMs) {
    this.unsent[key] = answer;
    remember(`unsent:${this.code}`, this.unsent);
    this.sendAfter = Date.now() + afterMs;
    if (key === NAME) say(this.nameState, "Sending…");
    else this.prompts.tell(key, "Sending…");
    if (!afterMs) this.link.wake();
  }

  /**
   * While the room does not answer, a move would be made blind, so only one waits.
   * @param {GameInfo & {number: number}} game
   * @param {number} place
   * @param {number} thought_s
   */
  onMove(game, place, thought_s) {
    if (this.moves.length >= (this.trouble.textContent ? 1 : MOST_WAITING_MOVES)) return;
    this.moves.push({ button: game.buttons[place].name, thought_s, game: game.number });
    this.link.wake();
  }

  /** @param {RoomView} view */
  take(view) {
    if (view.phase !== this.view?.phase && this.screen) this.screen.debrief = null;
    const isFirst = !this.view;
    this.view = view;
    if (!view.room) return;
    const { game, prompts, leads_with_game, typed_name } = (this.room = view.room);
    if (isFirst) this.nameBox.value = String(this.unsent[NAME] ?? typed_name);
    remember("code name", view.code_name);
    if (game && game.number !== this.screen?.game.number) {
      const screen = new GameScreen(game, (place, seconds) => this.onMove(game, place, seconds));
      screen.onRead = () => {
        screen.hasRead = true;
        this.show();
      };
      this.screen = screen;
    }
    this.prompts.show(prompts, this.unsent);
    // The page turns only for something new, and never away from a game under way.
    const asked = prompts.filter((it) => it.is_current).map((it) => it.key + Boolean(it.result));
    const news = leads_with_game ? `${game?.number} ${view.phase}` : asked.join();
    const isPlaying = view.phase === "playing" && !view.turn?.is_finished;
    if (isFirst || (news && news !== this.news)) this.showsGame = leads_with_game || isPlaying;
    this.news = news;
  }

  /** @param {boolean} showsGame */
  turnTo(showsGame) {
    this.showsGame = showsGame;
    this.show();
  }

  show() {
    const { view, screen } = this;
    if (!view) return;
    const hasPrompts = Boolean(this.room?.prompts.length);
    const showsGame = screen && (this.showsGame || !hasPrompts);
    const part = showsGame ? screen.partFor(view) : hasPrompts ? this.prompts.element : this.lobby;
    const isBusy = part === screen?.board.element || part === screen?.debrief;
    if (part.parentElement !== this.main) window.scrollTo(0, 0);
    arrange(this.main, isBusy ? [part] : [part, this.naming]);
    say(this.codeName, view.code_name);
    this.header.hidden = false;
    this.nav.hidden = !(screen && hasPrompts);
    this.tabs.forEach((tab, place) => tab.setAttribute("aria-pressed", `${!place === showsGame}`));
  }
}

new RoomPage();
