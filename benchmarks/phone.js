// The stopwatches of the `phone` row, which run in the page. Times are in milliseconds.

window.watches = (() => {
  const PATIENCE = 60_000;
  const frame = () => new Promise(requestAnimationFrame);
  const painted = async () => {
    await frame();
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now();
  };
  const shown = (selector) => new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`The page never showed ${selector}.`)), PATIENCE);
    const observer = new MutationObserver(() => {
      if (!document.querySelector(selector)) return;
      observer.disconnect();
      resolve(painted());
    });
    observer.observe(document, { childList: true, subtree: true });
  });

  const keys = [];
  addEventListener("keydown", async ({ timeStamp }) => keys.push((await painted()) - timeStamp), true);

  let frames = null;
  async function timeFrames() {
    const mine = (frames = []);
    for (let last = await frame(); frames === mine; ) {
      const now = await frame();
      mine.push(now - last);
      last = now;
    }
  }

  const story = () => document.getElementById("story");
  const canReadOn = () => story().querySelector(".turn:last-child");

  const inbox = shown(".tray .row .count");
  // Nobody waits for it at the door.
  inbox.catch(() => {});

  return {
    inbox,
    takeKeys: () => painted().then(() => keys.splice(0)),
    startFrames: () => void timeFrames(),
    takeFrames: () => [frames, (frames = null)][0],
    async open(title) {
      const began = performance.now();
      const posts = shown("#story .post");
      [...document.querySelectorAll(".tab")].find((tab) => tab.textContent.includes(title)).click();
      return (await posts) - began;
    },
    /** The text of the first post that is on the screen. */
    topPost: () => [...story().querySelectorAll(".post")].find((post) => post.offsetTop >= story().scrollTop)?.textContent,
    /** Through every post, so that the page holds them all. */
    async readToTheEnd() {
      for (let movedAt = performance.now(); canReadOn() || document.querySelector(".to-end"); await painted()) {
        const before = story().scrollTop;
        story().scrollTop = story().scrollHeight;
        if (story().scrollTop !== before) movedAt = performance.now();
        if (performance.now() - movedAt > PATIENCE) throw new Error("The scene stopped short of its end.");
      }
    },
  };
})();
