// Sends what is pasted, chosen or dropped to the server, and shows the result in the viewer.

const EXAMPLE = `Ann: I viewed a house with Maria. She loved it, but the roof leaks.
Bo: That worries me. Did you tell Tom?
Ann: Maria rang him. They are meeting his builder at the house tomorrow.`;

let pending = null;

async function resolve(body, name) {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  report("Resolving…");
  try {
    const response = await fetch(`resolve/file?${new URLSearchParams({ name })}`, { method: "POST", body, signal });
    const answer = await response.json();
    show(response.ok ? answer : []);
    if (!response.ok) report(answer.detail, "error");
    else report(answer.length ? "" : `${name} holds no document.`);
  } catch (error) {
    if (!signal.aborted) report(`The request failed (${error.message}).`, "error");
  }
}

function report(message, kind = "") {
  $("status").textContent = message;
  $("status").className = kind;
}

$("form").addEventListener("submit", (event) => {
  event.preventDefault();
  resolve($("input").value, "text");
});
$("input").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("form").requestSubmit();
});
$("example").addEventListener("click", () => {
  $("input").value = EXAMPLE;
  $("form").requestSubmit();
});
$("browse").addEventListener("click", () => $("file").click());
$("file").addEventListener("change", () => {
  const [file] = $("file").files;
  if (file) resolve(file, file.name);
  $("file").value = ""; // or choosing the same file again would be no change
});
addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  $("form").classList.add("dropping");
});
addEventListener("dragleave", () => $("form").classList.remove("dropping"));
addEventListener("drop", (event) => {
  $("form").classList.remove("dropping");
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  resolve(file, file.name);
});
