// Breakout and the replays, in headless Chromium. `tests/web/run` prepares for it.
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
  assert.equal(passed, 2);
});
