// A draft keeps its speaker and its listeners too, or a reload would turn a whisper into a post.
// They go into a hidden field, which drafts.js has restored by now and saves like any other.

const form = document.getElementById("post");
const { audience, text, voice } = form.elements;
const listeners = [...form.querySelectorAll("[name=whisper]")];

if (text.value && audience.value) {
  const [speaker, ...ticked] = audience.value.split(" ");
  if ([...voice.options].some((each) => each.value === speaker)) voice.value = speaker;
  for (const box of listeners) box.checked = ticked.includes(box.value);
  form.querySelector("details").open = ticked.length > 0;
}

form.addEventListener("input", ({ target }) => {
  if (target === audience) return;
  audience.value = [voice, ...listeners.filter((box) => box.checked)].map((each) => each.value).join(" ");
  audience.dispatchEvent(new Event("input", { bubbles: true }));
});
