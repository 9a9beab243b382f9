// Puts ready-made HTML in a panel for as little of the browser's work as can be.

// Make an element's contents like the model's. Most of a panel is as it was a step ago, and what
// stays need not be styled and laid out again.
function patch(element, model) {
  const [olds, freshes] = [[...element.childNodes], [...model.childNodes]];
  for (const old of olds.slice(freshes.length)) old.remove();
  freshes.forEach((fresh, index) => {
    const old = olds[index];
    if (!old) element.append(fresh);
    else if (old.nodeName !== fresh.nodeName) old.replaceWith(fresh);
    else if (!fresh.attributes) old.data === fresh.data || (old.data = fresh.data);
    else if (!old.isEqualNode(fresh)) {
      for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
      for (const name of fresh.getAttributeNames()) if (old.getAttribute(name) !== fresh.getAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
      patch(old, fresh);
    }
  });
}

function fill(element, html) {
  if (element.html === html) return;
  patch(element, Object.assign(document.createElement("template"), { innerHTML: (element.html = html) }).content);
}

// A large panel has two sheets. While the student reads one, the next step is laid out on the
// spare, which cannot be seen, heard, searched or copied. The key press then has only to paint it.
class Sheets {
  constructor(box) {
    box.innerHTML = '<div class="sheet"></div><div class="spare"></div>';
    [this.front, this.spare] = box.children;
  }

  show(html) {
    if (this.spare.html !== html) return fill(this.front, html);
    [this.front, this.spare] = [this.spare, this.front];
    [this.front.className, this.spare.className] = ["sheet", "spare"];
  }

  prepare(html) {
    // An older browser would forget the layout of what it hides.
    if (html === this.front.html || !CSS.supports("content-visibility", "hidden")) html = "";
    fill(this.spare, html);
    this.spare.firstElementChild?.getBoundingClientRect(); // to be measured, it must be laid out
  }
}
