// Gives the connection what it needs from the plain scripts.

function stage(component) {
  const setUp = (root) => (root.connection = new StageConnection(root, Stage, () => held, ANSWER));
  rootOf(component, "stage", setUp).connection.update(component.data);
}
