// The page's side of actor-core, as a plugin of miniquad's gl.js. Load it after gl.js and before calling `load`.
"use strict";

(() => {
  // Each part may have `imports`, functions that the game can call, and `start`, which runs just before its `main`.
  // An import must not call the game, even through an event, since the game is in the middle of a call itself.

  const bytesAt = (pointer, length) => new Uint8Array(wasm_memory.buffer, pointer >>> 0, length);
  const textAt = (pointer, length) => new TextDecoder().decode(bytesAt(pointer, length));
  // gl.js sets this handler once the game has opened its window. Before that, the game cannot take events.
  const isPlaying = () => Boolean(canvas.onkeydown);
  const reportFocus = (hasFocus) => isPlaying() && wasm_exports.focus(hasFocus);
  const type = (text) => isPlaying() && [...text].forEach((it) => wasm_exports.key_press(it.codePointAt(0)));

  /** Calls `act` at each event after which a browser allows sound, full screen or a phone's keyboard. */
  function onGesture(act) {
    for (const name of ["keydown", "pointerdown", "pointerup", "touchend"]) addEventListener(name, act, true);
  }

  // Input methods, dead keys and a phone's keyboard need an element that takes text. It has the focus while the game asks
  // for text, and always holds one space, so that a phone has something to delete.
  const field = document.createElement("textarea");
  let takesText = false;

  const keyboard = {
    start() {
      // gl.js gives these two keys numbers that miniquad does not know, or types their US characters. So they go as F23
      // and F24, which no game can bind.
      const corrections = { Slash: 312, Quote: 313, F23: 0, F24: 0 };
      const original = into_sapp_keycode;
      into_sapp_keycode = (code) => corrections[code] ?? original(code);
      // In Firefox they open Quick Find. The window hears of a key after gl.js, which is the order of any other character.
      addEventListener("keydown", (event) => {
        if (event.target !== canvas || !["Slash", "Quote"].includes(event.code) || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        if ([...event.key].length === 1) type(event.key);
      });
      // gl.js watches only the window's focus, but the canvas also gets no `keyup` once another element has it.
      const isOurs = (element) => element === canvas || element === field;
      for (const element of [canvas, field]) {
        element.addEventListener("blur", (event) => isOurs(event.relatedTarget) || reportFocus(false));
        element.addEventListener("focus", (event) => isOurs(event.relatedTarget) || reportFocus(true));
      }
    },
  };

  const text = {
    imports: {
      actor_set_text_entry(isOn) {
        takesText = Boolean(isOn);
        queueMicrotask(text.moveFocus);
      },
    },
    moveFocus() {
      if (document.activeElement === (takesText ? canvas : field)) (takesText ? field : canvas).focus({ preventScroll: true });
    },
    start() {
      Object.assign(field, { value: " ", tabIndex: -1, spellcheck: false, autocapitalize: "off", ariaLabel: "Text for the game" });
      field.style = "position: fixed; left: 50%; top: 50%; width: 1px; height: 1px; opacity: 0; pointer-events: none";
      canvas.after(field);
      const flush = () => {
        type(field.value.replace(/^ /, ""));
        field.value = " ";
      };
      const BACKSPACE = 259;
      field.addEventListener("keydown", (event) => {
        if (event.isComposing || event.keyCode === 229) return;
        field.setSelectionRange(1, 1);
        canvas.onkeydown(event);
      });
      field.addEventListener("keyup", (event) => canvas.onkeyup(event));
      field.addEventListener("compositionend", flush);
      field.addEventListener("input", (event) => {
        if (event.isComposing) return;
        if (event.inputType === "deleteContentBackward") {
          wasm_exports.key_down(BACKSPACE, 0, false);
          wasm_exports.key_up(BACKSPACE, 0);
        }
        flush();
      });
      addEventListener("paste", (event) => takesText && type(event.clipboardData.getData("Text").slice(0, 4096)), true);
      canvas.addEventListener("mouseup", text.moveFocus);
      // A phone shows its keyboard only for a focus that arrives during a touch.
      canvas.addEventListener("touchend", () => {
        canvas.focus({ preventScroll: true });
        text.moveFocus();
      });
    },
  };

  const pointer = {
    start() {
      canvas.addEventListener("contextmenu", (event) => event.preventDefault());
      // With the pointer captured, the canvas hears of a release outside it.
      canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    },
  };

  const gamepads = {
    imports: {
      actor_read_pads(pointer, most) {
        const pads = [...(navigator.getGamepads?.() ?? [])].filter((pad) => pad?.connected).slice(0, most);
        const numbers = pads.flatMap(({ index, buttons, axes }) => [
          index,
          ...Array.from({ length: 16 }, (_, at) => Number(buttons[at]?.pressed ?? 0)),
          ...Array.from({ length: 4 }, (_, at) => axes[at] || 0),
        ]);
        new Float32Array(wasm_memory.buffer, pointer >>> 0, numbers.length).set(numbers);
        return pads.length;
      },
    },
  };

  let answer = new Uint8Array();

  /** Keeps the text that `act` returns, or its error, for `actor_take_text`. `page.rs` tells what the number means. */
  function answerWith(act) {
    try {
      const result = act();
      if (typeof result !== "string") return -1;
      answer = new TextEncoder().encode(result);
      return answer.length;
    } catch (error) {
      answer = new TextEncoder().encode(error.name === "QuotaExceededError" ? "it is full" : error.message);
      return -2 - answer.length;
    }
  }

  const storage = {
    imports: {
      actor_now: () => Date.now() / 1000,
      actor_storage_keys: () => answerWith(() => Object.keys(localStorage).join("\0")),
      actor_storage_read: (...key) => answerWith(() => localStorage.getItem(textAt(...key))),
      actor_storage_write: (key, length, ...value) => answerWith(() => localStorage.setItem(textAt(key, length), textAt(...value))),
      actor_storage_remove: (...key) => answerWith(() => localStorage.removeItem(textAt(...key))),
      actor_take_text: (pointer, length) => bytesAt(pointer, length).set(answer.subarray(0, length)),
    },
  };

  let context;
  const sounds = new Map();
  const voices = new Map();

  const audio = {
    imports: {
      actor_sound_load(number, name, nameLength, file, length) {
        context ??= new AudioContext();
        sounds.set(number, { name: textAt(name, nameLength), file: new Blob([bytesAt(file, length)]) });
      },
      actor_sound_free: (number) => sounds.delete(number),
      actor_voice_start(number, soundNumber, loops, streams) {
        // Until the player has touched the page, a browser holds sound back. Loops wait for that, and the rest is missed.
        if (!loops && context.state !== "running" && !navigator.userActivation?.hasBeenActive) return;
        const sound = sounds.get(soundNumber);
        const voice = { gain: new GainNode(context, { gain: 0 }), panner: new StereoPannerNode(context) };
        voice.gain.connect(voice.panner).connect(context.destination);
        voices.set(number, voice);
        const fail = (error) => {
          if (!sound.hasFailed) console.error(`error: cannot play ${sound.name}: ${error.message}`);
          sound.hasFailed = true;
          audio.imports.actor_voice_stop(number);
        };
        if (streams) {
          voice.element = Object.assign(new Audio(URL.createObjectURL(sound.file)), { loop: true, preservesPitch: false });
          voice.element.onerror = () => fail(voice.element.error);
          context.createMediaElementSource(voice.element).connect(voice.gain);
          return audio.resume();
        }
        voice.source = new AudioBufferSourceNode(context, { loop: Boolean(loops) });
        voice.source.onended = () => audio.imports.actor_voice_stop(number);
        voice.source.connect(voice.gain);
        sound.samples ??= sound.file.arrayBuffer().then((bytes) => context.decodeAudioData(bytes));
        sound.samples.then((buffer) => voices.has(number) && Object.assign(voice.source, { buffer }).start(), fail);
      },
      actor_voice_set(number, gain, pan, pitch) {
        const voice = voices.get(number);
        if (!voice) return;
        // A later change is smoothed, so that it makes no click.
        const set = (knob, value) => (voice.isSet ? knob.setTargetAtTime(value, context.currentTime, 0.01) : (knob.value = value));
        set(voice.gain.gain, gain);
        set(voice.panner.pan, pan);
        if (voice.source) set(voice.source.playbackRate, pitch);
        else voice.element.playbackRate = Math.min(Math.max(pitch, 1 / 16), 16);
        voice.isSet = true;
      },
      actor_voice_stop(number) {
        const { gain, panner, source, element } = voices.get(number) ?? {};
        if (!voices.delete(number)) return;
        gain.gain.setTargetAtTime(0, context.currentTime, 0.005);
        setTimeout(() => {
          panner.disconnect();
          if (source?.buffer) source.stop();
          element?.pause();
          if (element) URL.revokeObjectURL(element.src);
        }, 50);
      },
      actor_voice_has_ended: (number) => !voices.has(number),
    },
    resume() {
      if (!context || document.hidden) return;
      context.resume();
      // If it is too early, the next gesture tries again.
      voices.forEach(({ element }) => element?.paused && element.play().catch(() => {}));
    },
    start() {
      onGesture(audio.resume);
      // The game stands still in a hidden tab, and so does its sound.
      document.addEventListener("visibilitychange", () => {
        if (!document.hidden) return audio.resume();
        context?.suspend();
        voices.forEach(({ element }) => element?.pause());
      });
    },
  };

  let awaitsFullscreen = false;
  let isClosing = false;

  const frame = {
    imports: {
      actor_page_version: () => 2,
      actor_set_fullscreen(isOn) {
        awaitsFullscreen = Boolean(isOn);
        if (isOn) frame.enterFullscreen();
        else if (document.fullscreenElement) document.exitFullscreen();
      },
      actor_is_fullscreen: () => awaitsFullscreen || Boolean(document.fullscreenElement),
      actor_set_icon(rgba, side) {
        const picture = Object.assign(document.createElement("canvas"), { width: side, height: side });
        const pixels = new ImageData(Uint8ClampedArray.from(bytesAt(rgba, side * side * 4)), side);
        picture.getContext("2d").putImageData(pixels, 0, 0);
        const link = document.querySelector("link[rel=icon]") ?? document.head.appendChild(document.createElement("link"));
        Object.assign(link, { rel: "icon", href: picture.toDataURL() });
      },
      actor_confirm_close: () => addEventListener("beforeunload", (event) => event.preventDefault()),
      actor_is_closing: () => isClosing,
    },
    enterFullscreen() {
      if (!awaitsFullscreen || navigator.userActivation?.isActive === false) return;
      // Where the game is the whole page, the text field must go with it.
      const fillsPage = canvas.clientWidth >= innerWidth && canvas.clientHeight >= innerHeight;
      const entered = (fillsPage ? document.documentElement : canvas).requestFullscreen?.() ?? Promise.resolve();
      entered.catch((error) => console.warn(`warn: the page cannot fill the screen: ${error.message}`)).then(() => (awaitsFullscreen = false));
    },
    start() {
      onGesture(frame.enterFullscreen);
      addEventListener("pagehide", () => {
        isClosing = true;
        reportFocus(false);
        isClosing = false;
      });
    },
  };

  const parts = [keyboard, text, pointer, gamepads, storage, audio, frame];
  miniquad_add_plugin({
    name: "actor_core",
    version: 2,
    register_plugin: ({ env }) => parts.forEach((part) => Object.assign(env, part.imports)),
    on_init: () => parts.forEach((part) => part.start?.()),
  });
})();
