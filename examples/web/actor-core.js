// The page's side of actor-core, as a plugin of miniquad's gl.js. Load it after gl.js and before calling `load`.
"use strict";

(() => {
  // Each part may have `imports`, functions that the game can call, and `start`, which runs just before its `main`.
  const keyboard = {
    start() {
      // gl.js gives these two keys numbers that miniquad does not know. Quote goes as F24, which no game can bind,
      // because miniquad takes the backquote key for the apostrophe too.
      const corrections = { Slash: 47, Quote: 313, F24: 0 };
      const original = into_sapp_keycode;
      into_sapp_keycode = (code) => corrections[code] ?? original(code);
      // In Firefox the quote key opens Quick Find.
      canvas.addEventListener("keydown", (event) => event.code === "Quote" && event.preventDefault());
      // gl.js watches only the window's focus, but the canvas also gets no `keyup` once another element has it.
      canvas.addEventListener("blur", () => reportFocus(false));
      canvas.addEventListener("focus", () => reportFocus(true));
    },
  };

  const pointer = {
    start() {
      canvas.addEventListener("contextmenu", (event) => event.preventDefault());
      // With the pointer captured, the canvas hears of a release outside it.
      canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    },
  };

  function reportFocus(hasFocus) {
    // gl.js sets this handler once the game has opened its window. Before that, the game cannot take events.
    if (canvas.onkeydown) wasm_exports.focus(hasFocus);
  }

  const parts = [keyboard, pointer];
  miniquad_add_plugin({
    name: "actor_core",
    version: 1,
    register_plugin: ({ env }) => parts.forEach((part) => Object.assign(env, part.imports)),
    on_init: () => parts.forEach((part) => part.start?.()),
  });
})();
