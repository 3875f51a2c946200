// A lesson's polls and questions.

const TYPING_PAUSE_MS = 800;

/** @typedef {(key: string, answer: string | number, afterMs: number) => void} OnAnswer */

class PromptCard {
  /**
   * @param {Prompt} prompt
   * @param {string | number | null} answer
   * @param {OnAnswer} onAnswer
   */
  constructor(prompt, answer, onAnswer) {
    this.state = announcement("muted state");
    this.element = make("section", "prompt", make("h2", "", prompt.heading), prose(prompt.html));
    if (prompt.choices.length) this.addChoices(prompt, answer, onAnswer);
    else this.addBox(prompt, answer, onAnswer);
    if (!prompt.result) this.element.append(this.state);
  }

  /**
   * @param {Prompt} prompt
   * @param {string | number | null} answer
   * @param {OnAnswer} onAnswer
   */
  addBox({ key, heading }, answer, onAnswer) {
    const box = make("textarea");
    box.value = String(answer ?? "");
    box.maxLength = /** @type {RoomData} */ (GIVEN).longest_answer;
    box.setAttribute("aria-label", `Your answer to ${heading}`);
    box.addEventListener("input", () => onAnswer(key, box.value, TYPING_PAUSE_MS));
    this.element.append(box);
  }

  /**
   * @param {Prompt} prompt
   * @param {string | number | null} answer
   * @param {OnAnswer} onAnswer
   */
  addChoices({ key, choices, result }, answer, onAnswer) {
    choices.forEach((words, place) => {
      const radio = make("input");
      Object.assign(radio, { type: "radio", name: key, checked: place === answer });
      radio.disabled = result !== null;
      radio.addEventListener("change", () => onAnswer(key, place, 0));
      const isRight = Boolean(result?.right.includes(place));
      const votes = result?.tally[place];
      this.element.append(
        make(
          "label",
          isRight ? "choice right" : "choice",
          radio,
          make("span", "", isRight && "✓ ", words, result && place === answer && " (your vote)"),
          result && make("span", "muted", `${votes} ${votes === 1 ? "vote" : "votes"}`),
        ),
      );
    });
  }
}

class Prompts {
  /** @param {OnAnswer} onAnswer */
  constructor(onAnswer) {
    this.onAnswer = onAnswer;
    /** @type {Map<string, PromptCard>} */
    this.cards = new Map();
    this.element = make("div");
    this.divider = make("h1", "muted", "Other questions");
  }

  /**
   * @param {Prompt[]} prompts
   * @param {Record<string, string | number>} unsent
   */
  show(prompts, unsent) {
    const cardsOf = (/** @type {boolean} */ areCurrent) =>
      prompts
        .filter((prompt) => prompt.is_current === areCurrent)
        .map((prompt) => this.cardOf(prompt, unsent).element);
    const [current, others] = [cardsOf(true), cardsOf(false)];
    const dividers = current.length && others.length ? [this.divider] : [];
    arrange(this.element, [...current, ...dividers, ...others]);
  }

  /**
   * A box is kept, since it may be being typed in. A poll may have closed, so it is made anew.
   * @param {Prompt} prompt
   * @param {Record<string, string | number>} unsent
   */
  cardOf(prompt, unsent) {
    let card = this.cards.get(prompt.key);
    if (!card || prompt.choices.length) {
      const answer = prompt.result ? prompt.answer : (unsent[prompt.key] ?? prompt.answer);
      card = new PromptCard(prompt, answer, this.onAnswer);
      this.cards.set(prompt.key, card);
      if (prompt.key in unsent) this.tell(prompt.key, "Sending…");
      else if (answer !== null) this.tellSaved(prompt.key, answer);
    }
    return card;
  }

  /**
   * @param {string} key
   * @param {string | number} answer
   */
  tellSaved(key, answer) {
    const isVote = typeof answer === "number";
    this.tell(key, isVote ? "Your vote is in. You can still change it." : "Your answer is saved.");
  }

  /**
   * @param {string} key
   * @param {string} words
   */
  tell(key, words) {
    const card = this.cards.get(key);
    if (card) say(card.state, words);
  }
}
