// The little that the pages without wasm do: print, filter the reference, and refuse a file that is too large.

for (const button of document.querySelectorAll("[data-print]")) button.addEventListener("click", () => print());

for (const input of document.querySelectorAll("[data-largest]")) {
  input.addEventListener("change", () => {
    const tooLarge = input.files[0]?.size > Number(input.dataset.largest);
    input.setCustomValidity(tooLarge ? input.dataset.refusal : "");
    input.reportValidity();
  });
}

const filter = document.querySelector(".filter input");
if (filter) {
  const words = (text) => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")}`;
  const articles = [...document.querySelectorAll("article")].map((article) => ({
    article,
    name: words(`${article.querySelector("h3").textContent} ${article.dataset.also}`),
    whole: words(`${article.innerHTML.replace(/<[^>]*>/g, " ")} ${article.dataset.also}`),
  }));
  const show = () => {
    const wanted = words(filter.value).split(" ").filter(Boolean);
    const has = (text) => wanted.every((word) => text.includes(` ${word}`));
    // Rules of that name, or failing that, rules that speak of it.
    const place = articles.some(({ name }) => has(name)) ? "name" : "whole";
    for (const each of articles) each.article.hidden = !has(each[place]);
    const none = articles.every(({ article }) => article.hidden);
    document.querySelector(".nothing").textContent = none ? "No rule has those words." : "";
  };
  filter.addEventListener("input", show);
  document.querySelector(".contents").addEventListener("click", () => {
    filter.value = "";
    show();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === filter) return;
    event.preventDefault();
    filter.select();
  });
}
