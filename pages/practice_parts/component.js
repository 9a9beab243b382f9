// Gives the Practice page the diagram, which is not a module.

function practice(component) {
  const setUp = (root) => (root.page = new PracticePage(root, component.data, Diagram));
  rootOf(component, "practice", setUp).page.update(component.data);
}
