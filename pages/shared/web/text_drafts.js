// Streamlit sends a text area's text only when it is left, or its form is submitted. Until then it
// is kept as a draft, and typed in again after a reload.

// When stored text replaces a box, Streamlit retains the old box until the run ends.
const TEXT_AREA = "[data-testid=stTextArea]:not([data-retained] *) textarea";
const draftOfArea = (area) => `${location.pathname} ${area.ariaLabel}`;
const formOf = (element) => element.closest("[data-testid=stForm]");
const forgetArea = (area) => area && drafts.set(draftOfArea(area), null);

function retypeDrafts() {
  for (const area of document.querySelectorAll(TEXT_AREA)) {
    const text = drafts.get(draftOfArea(area));
    if (text === null || text === area.value) continue;
    area.focus(); // so that leaving it sends the text
    // React does not notice a plain assignment.
    Object.getOwnPropertyDescriptor(HTMLTextAreaElement.prototype, "value").set.call(area, text);
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

addEventListener("input", ({ target, isTrusted }) => isTrusted && target.matches(TEXT_AREA) && drafts.set(draftOfArea(target), target.value), true);
// A replaced box must not send its half-typed text when the focus moves to the new one.
addEventListener("focusout", (event) => event.target.matches?.("[data-retained] textarea") && event.stopPropagation(), true);
// A box also loses the focus just before it is removed, and the student has not left that one.
addEventListener("focusout", ({ target }) => queueMicrotask(() => target.isConnected && target.matches?.(TEXT_AREA) && !formOf(target) && forgetArea(target)));
addEventListener("click", ({ target }) => target.closest?.("[data-testid=stFormSubmitButton]") && forgetArea(formOf(target).querySelector(TEXT_AREA)));
addEventListener("keydown", ({ target, key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && target.matches(TEXT_AREA) && forgetArea(target), true);
new MutationObserver(retypeDrafts).observe(document.body, { childList: true, subtree: true });
