// Keeps the screen awake, and sounds an encounter or a question. WebKit allows either only after a tap has asked.

let audio;
let wakeLock;

function wantsAlerts() {
  try {
    return localStorage.getItem("alerts") === "on";
  } catch {
    return false;
  }
}

// Browsers offer it only over https and on localhost, and take it back whenever the page is hidden.
async function stayAwake() {
  if (document.hidden || wakeLock?.released === false) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => undefined);
}

// A context that is made later, with no tap, would stay silent. So there is only ever this one.
function unlockAudio() {
  if (!wantsAlerts()) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

function chime() {
  const note = new OscillatorNode(audio, { frequency: 196 });
  const volume = new GainNode(audio);
  const end = audio.currentTime + 0.9;
  volume.gain.setValueAtTime(0.3, audio.currentTime).exponentialRampToValueAtTime(0.001, end);
  note.connect(volume).connect(audio.destination);
  note.start();
  note.stop(end);
}

// A change comes after its click, and is when the choice is first switched on.
for (const tap of ["click", "change"]) {
  addEventListener(tap, (event) => {
    if (!event.isTrusted) return;
    stayAwake();
    unlockAudio();
  });
}
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

// See `STIR` in app/src/ui/client/socket.rs.
addEventListener("emberclock-stir", () => {
  if (!wantsAlerts() || !audio) return;
  if (audio.state === "running") chime();
  navigator.vibrate?.(200);
});
