// Breakout, the adventure, input and the replays, in headless Chromium. `tests/web/run` prepares for it.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
});
after(() => browser.close());

/** Serves an example on a free port until the test ends, and returns a blank page with its address. */
async function serve(context, example) {
  const server = spawn("examples/web/serve", [example, "0"], { stdio: ["ignore", "pipe", "inherit"] });
  context.after(() => server.kill());
  const [greeting] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const port = /port (\d+)/.exec(greeting)?.[1];
  assert(port, "the server starts");
  return [await browser.newPage({ viewport: { width: 800, height: 600 } }), `http://127.0.0.1:${port}/`];
}

/** Takes screenshots until one passes. */
async function eventually(page, name, passes) {
  for (const start = Date.now(); Date.now() - start < 30_000; await sleep(100)) {
    if (passes(PNG.sync.read(await page.screenshot({ path: `target/web-check/${name}.png` })))) return;
  }
  assert.fail(`target/web-check/${name}.png is not as it should be`);
}

/** The middle of the bright pixels in the paddle's row. */
function paddleX({ data, width }) {
  const bright = [...Array(width).keys()].filter((x) => data[(560 * width + x) * 4] > 200);
  return (bright[0] + bright.at(-1)) / 2;
}

test("Breakout looks as it does natively, and a key moves the paddle", async (context) => {
  const [page, address] = await serve(context, "breakout");
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  await page.goto(address);

  // The two renderers differ only in how they smooth edges.
  const expected = PNG.sync.read(readFileSync("target/web-check/expected.png")).data;
  await eventually(page, "start", ({ data }) => data.every((value, at) => Math.abs(value - expected[at]) <= 96));
  await page.keyboard.down("ArrowLeft");
  await eventually(page, "left", (shot) => paddleX(shot) < 100);
  await page.keyboard.up("ArrowLeft");
  await page.keyboard.down("d");
  await eventually(page, "right", (shot) => paddleX(shot) > 700);
  assert.deepEqual(complaints, []);
});

test("replays that were recorded natively give the same checksums", async (context) => {
  const [page, address] = await serve(context, "web_check");
  // The page's own script would run the program too, and drop its exit code.
  await page.route("**/gl.js", (route) => route.fulfill({ body: "function load() {}" }));
  await page.goto(address);
  const passed = await page.evaluate(async () => {
    const env = new Proxy({}, { get: (_, name) => () => { throw new Error(`it called ${name}`); } });
    const { instance } = await WebAssembly.instantiateStreaming(fetch("game.wasm"), { env });
    return instance.exports.main();
  });
  assert.equal(passed, 3);
});

test("the adventure sounds, fills the screen, and keeps its saves and settings over a reload", async (context) => {
  const [page, address] = await serve(context, "adventure");
  context.after(() => page.close());
  await page.setViewportSize({ width: 640, height: 360 });
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => /^(error|warn):|Missed/.test(message.text()) && complaints.push(message.text()));
  // All that goes to the speakers is tapped, and its loudest sample kept.
  await page.addInitScript(() => {
    const connect = AudioNode.prototype.connect;
    window.loudest = 0;
    AudioNode.prototype.connect = function (target) {
      if (target instanceof AudioDestinationNode) {
        const [tap, samples] = [new AnalyserNode(this.context, { fftSize: 32768 }), new Float32Array(32768)];
        connect.call(this, tap);
        setInterval(() => {
          tap.getFloatTimeDomainData(samples);
          window.loudest = samples.reduce((most, it) => Math.max(most, it), window.loudest);
        }, 200);
      }
      return connect.call(this, target);
    };
  });
  const press = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
      await page.evaluate(async () => { for (let frame = 0; frame < 8; frame++) await new Promise(requestAnimationFrame); });
    }
  };
  const stored = (key) => page.evaluate((key) => localStorage.getItem(`Bramblewick/${key}`), key);
  const isBright = (x, y) => ({ data, width }) => data[(y * width + x) * 4] > 200;
  await page.goto(address);
  await eventually(page, "title", isBright(492, 130));

  // The music starts with the first key. Once that is turned off, the menu's own sounds are heard.
  await press("ArrowDown", "Enter");
  await page.waitForFunction(() => loudest > 0.05);
  await press(...Array(10).fill("ArrowLeft"));
  await sleep(2000);
  await page.evaluate(() => (loudest = 0));
  await sleep(600);
  assert.equal(await page.evaluate(() => loudest), 0);
  await press("ArrowDown", "ArrowDown", "Enter");
  await page.waitForFunction(() => loudest > 0.05 && document.fullscreenElement);
  assert.match(await stored("settings.ron"), /fullscreen: true/);
  await page.evaluate(() => document.exitFullscreen());
  await page.waitForFunction(() => localStorage.getItem("Bramblewick/settings.ron").includes("fullscreen: false"));

  await press("Escape", "ArrowUp", "Enter", "Z");
  await page.keyboard.insertText("oë");
  await press("Enter", "Escape", "ArrowDown", "Enter", "Enter");
  const save = await stored("slot-1.save");
  assert.match(save, /^\/\/ Slot .*"name":"Zoë"/);

  // Closing the page saves too. After the reload, the first slot is loaded and saved into the second.
  await page.reload();
  assert.match(await stored("slot-%41uto.save"), /"name":"Zoë"/);
  await eventually(page, "title", isBright(492, 130));
  await press("ArrowDown", "ArrowDown", "Enter", "Enter", "Escape", "ArrowDown", "Enter", "ArrowDown", "Enter");
  await page.screenshot({ path: "target/web-check/slots.png" });
  assert.match(await stored("slot-2.save"), /"name":"Zoë"/);
  assert.match(await stored("settings.ron"), /"music", 0.0/);
  assert.deepEqual(complaints, []);

  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try { localStorage.setItem(key, "x".repeat(size)); } catch { size >>= 1; }
    }
  });
  await press("ArrowDown", "Enter");
  assert.deepEqual(complaints, [`error: cannot save the slot "3": the browser's storage failed: it is full`]);
  assert.equal(await stored("slot-1.save"), save);
});

/** Opens the probe, with room beside its canvas. `expect` waits for the next changes of input that it logs. */
async function openProbe(page, address) {
  const lines = [];
  page.on("console", (message) => lines.push(message.text()));
  async function next(pattern) {
    for (const start = Date.now(); Date.now() - start < 30_000; await sleep(10)) {
      const index = lines.findIndex((line) => pattern.test(line));
      if (index >= 0) return lines.splice(0, index + 1).pop();
    }
    assert.fail(`no line matches ${pattern}`);
  }
  async function expect(...changes) {
    for (const change of changes) assert.equal(await next(/^info: (down|up) /), `info: ${change}`);
  }
  await page.goto(address);
  await next(/^info: ready/);
  await page.evaluate(() => {
    canvas.style = "width: 200px; height: 150px";
    document.body.append(document.createElement("input"));
    window.onresize();
  });
  return { next, expect };
}

for (const hasPlugin of [true, false]) {
  test(`input, logs and panics on a page ${hasPlugin ? "with" : "without"} actor-core.js`, async (context) => {
    const [page, address] = await serve(context, "input_probe");
    context.after(() => page.close());
    if (!hasPlugin) await page.route("**/actor-core.js", (route) => route.fulfill({ body: "" }));
    // One of the two runs is on a device whose textures end at 2,048 pixels.
    await page.addInitScript((limit) => {
      const upload = WebGLRenderingContext.prototype.texImage2D;
      WebGLRenderingContext.prototype.texImage2D = function (...values) {
        if (values[3] <= limit) upload.apply(this, values);
      };
    }, hasPlugin ? 2048 : 4096);
    const { next, expect } = await openProbe(page, address);
    const devtools = await page.context().newCDPSession(page);

    for (const [code, key] of Object.entries({ Slash: "Slash", Quote: "Apostrophe", Backquote: "GraveAccent" })) {
      await page.keyboard.press(code);
      await expect(`down ${key}`, `up ${key}`);
    }
    for (const letter of ["w", "z", "ц"]) {
      await devtools.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyW", key: letter, text: letter });
      await devtools.send("Input.dispatchKeyEvent", { type: "keyUp", code: "KeyW", key: letter });
      await expect("down W", "up W");
    }

    await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 50, y: 50 }] });
    await expect("down MouseLeft");
    await devtools.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
    await expect("up MouseLeft");

    if (hasPlugin) {
      await devtools.send("Input.dispatchKeyEvent", { type: "keyDown", code: "Slash", key: "!", text: "!" });
      await devtools.send("Input.dispatchKeyEvent", { type: "keyUp", code: "Slash", key: "!" });
      await expect("down Slash", "up Slash");

      const lines = async (...expected) => {
        for (const line of expected) assert.equal(await next(/^info: (typed|edit|wheel|touches) /), `info: ${line}`);
      };
      await page.keyboard.press("F7");
      await expect("down F7", "up F7");
      await page.waitForFunction(() => document.activeElement.tagName === "TEXTAREA");
      await page.keyboard.type("x ?");
      await devtools.send("Input.imeSetComposition", { text: "に", selectionStart: 1, selectionEnd: 1 });
      await devtools.send("Input.insertText", { text: "日𠮷" });
      await page.keyboard.press("Backspace");
      await lines("typed x", "typed  ", "typed ?", "typed 日", "typed 𠮷", "edit Backspace");
      await page.keyboard.press("F7");
      await expect("down F7", "up F7");
      await page.waitForFunction(() => document.activeElement === canvas);
      await page.mouse.move(50, 50);
      await page.mouse.wheel(0, 200);
      await lines("wheel 2");
      await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 9, y: 9, id: 1 }] });
      await lines("touches 1");
      await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 9, y: 9, id: 1 }, { x: 70, y: 70, id: 2 }] });
      await lines("touches 2");
      await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await expect("up MouseLeft");

      const buttons = [0, 1, 2, 3].map((at) => ({ pressed: at === 3 }));
      await page.evaluate((buttons) => (navigator.getGamepads = () => [null, { index: 1, connected: true, buttons, axes: [] }]), buttons);
      await expect("down PadNorth");
      await page.evaluate(() => (navigator.getGamepads = () => []));
      await expect("up PadNorth");

      await page.evaluate(() => addEventListener("contextmenu", (event) => (window.hasMenu = !event.defaultPrevented)));
      await page.mouse.click(50, 50, { button: "right" });
      await expect("down MouseRight", "up MouseRight");
      assert.equal(await page.evaluate(() => window.hasMenu), false);

      await page.mouse.down();
      await page.mouse.move(500, 400);
      await page.mouse.up();
      await expect("down MouseLeft", "up MouseLeft");

      await page.keyboard.down("a");
      await page.focus("input");
      await expect("down A", "up A");
      await page.keyboard.up("a");
      await page.focus("canvas");
    }

    await page.keyboard.press("F8");
    await eventually(page, "wide", ({ data, width }) => data[(75 * width + 100) * 4] === 255);

    await page.keyboard.press("F9");
    if (hasPlugin) assert.match(await next(/texture limit/), /"wide" is 4096 by 3 pixels.* 2048 by 2/);
    assert.match(await next(/told to panic|texture limit/), /probe\.rs:\d+.*told to panic/s);
  });
}
