// The phone's link to its room. It makes one request at a time, and repeats one that gets no
// reply. Every request is safe to repeat.

const LOOK_EVERY_MS = 1000;
const PATIENCE_MS = 5000;
const NO_REPLY =
  "The room does not answer. Check your wifi. This page keeps trying, and nothing is lost.";

/**
 * @typedef {object} Errand
 * @property {string} route
 * @property {object} details
 * @property {(reply: any) => void} onReply
 * @property {(words: string, status: number) => void} onRefusal
 */

class RoomLink {
  /**
   * @param {() => Errand | null} nextErrand What is to be sent now, if anything.
   * @param {(words: string) => void} onTrouble Hears "" once all is well.
   */
  constructor(nextErrand, onTrouble) {
    this.nextErrand = nextErrand;
    this.onTrouble = onTrouble;
    this.isWanted = false;
    this.endWait = () => {};
    document.addEventListener("visibilitychange", () => this.wake());
    window.addEventListener("online", () => this.wake());
  }

  wake() {
    this.isWanted = true;
    this.endWait();
  }

  async run() {
    for (;;) {
      this.isWanted = false;
      const errand = this.nextErrand();
      if (errand) await this.send(errand);
      if (!this.isWanted) await this.wait(LOOK_EVERY_MS);
    }
  }

  /** @param {number} milliseconds */
  wait(milliseconds) {
    return new Promise((resolve) => {
      this.endWait = () => resolve(null);
      setTimeout(this.endWait, milliseconds);
    });
  }

  /** @param {Errand} errand */
  async send({ route, details, onReply, onRefusal }) {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
    let status = 0;
    let reply = { refusal: NO_REPLY };
    try {
      const options = { method: "POST", body: JSON.stringify(details), signal: patience.signal };
      const response = await fetch(`/phone/${route}`, options);
      reply = await response.json();
      status = response.status;
    } catch {
      // The errand is still the next one, so it is sent again.
    }
    clearTimeout(timer);
    const isFinal = status > 0 && status < 500 && status !== 429;
    this.onTrouble(isFinal ? "" : reply.refusal);
    if (!isFinal) this.isWanted = false;
    else if (status === 200) onReply(reply);
    else onRefusal(reply.refusal, status);
  }
}
