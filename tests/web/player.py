"""Someone at the cabinet, who knows what is on the screen and what comes from the speaker."""

from playwright.sync_api import expect

PATIENCE_MS = 60_000

# Stops of Bertha's reels. Each strip has its triple bar at stop 0.
TRIPLE_BARS_ON_LINE_5 = [19, 0, 1]
TRIPLE_BARS_ON_LINE_4 = [1, 0, 19]
NO_WIN = [7, 4, 2]

# Puts a meter between the page and the speaker, and keeps the highest level that passes.
_EAR = """
window.loudest = 0;
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (target, ...rest) {
  if (target instanceof AudioDestinationNode) {
    const ear = new AnalyserNode(this.context, { fftSize: 32768 });
    const samples = new Float32Array(ear.fftSize);
    connect.call(this, ear);
    window.listen = () => {
      ear.getFloatTimeDomainData(samples);
      return (window.loudest = samples.reduce((a, b) => Math.max(a, Math.abs(b)), window.loudest));
    };
    window.audio = this.context;
    setInterval(window.listen, 200);
  }
  return connect.call(this, target, ...rest);
};
"""

# The symbol whose face is centred on each row of each reel's glass.
_SEEN = """(rows) => [...document.querySelectorAll(".reel")].map((reel) => {
  const glass = reel.getBoundingClientRect();
  const step = reel.querySelector(".cell").getBoundingClientRect().height;
  return Array.from({ length: rows }, (_, row) => {
    const middle = glass.y + glass.height / 2 + (row - (rows - 1) / 2) * step;
    return [...reel.querySelectorAll(".face")].findLast((face) => {
      const box = face.getBoundingClientRect();
      return Math.abs(box.y + box.height / 2 - middle) < 2;
    })?.dataset.symbol;
  });
})"""


class Player:
    def __init__(self, page, server):
        self.page, self.server = page, server
        self.errors, self.wagers = [], []
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(_EAR)
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on(
            "request", lambda r: r.url.endswith("/plays") and self.wagers.append(r.post_data_json)
        )
        page.goto(server.url)
        if page.locator("#stage").count():
            self.until("ready")

    def __getitem__(self, selector):
        return expect(self.page.locator(selector))

    def until(self, state):
        self.page.wait_for_selector(f"body[data-state={state}]", state="attached")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def play(self, *keys, act=None, skip=False):
        """Does what should start a round, and sees it out. Returns the server's answer."""
        with self.page.expect_response("**/plays") as answer:
            self.press(*keys)
            if act:
                act()
        if skip:
            self.press("s")
        self.until("ready")
        return answer.value.json()

    def sees(self, window):
        return self.page.evaluate(_SEEN, len(window[0])) == window

    def lit(self, selector):
        return self.page.locator(f"{selector}.lit").count()

    def lines(self, kind=""):
        found = self.page.locator(f"#lines g{kind}").evaluate_all("g => g.map(e => e.dataset.line)")
        return sorted(map(int, found))

    def watch(self, selector):
        """From now on, notes each new text that appears there. Returns a way to read the notes."""
        notes = self.page.evaluate_handle(
            """(selector) => {
              const notes = [];
              new MutationObserver(() => {
                const text = document.querySelector(selector)?.textContent;
                if (text && text !== notes.at(-1)) notes.push(text);
              }).observe(document.body, { subtree: true, childList: true, attributes: true });
              return notes;
            }""",
            selector,
        )
        return notes.json_value

    def hears(self):
        """The highest level since the last call, once a second of sound has had time to play."""
        until = self.page.evaluate("audio.currentTime + 1")
        while self.page.evaluate("audio.currentTime") < until:
            self.page.wait_for_timeout(100)
        return self.page.evaluate("[listen(), loudest = 0][0]")
