// What modules take from the plain scripts, which share one scope and are not checked.

/** From shared/web/panels.js: the component's element, which `setUp` prepares the first time. */
declare function rootOf(component: any, className: string, setUp?: (root: any) => void): any;

/** From id3core/render/web/diagram.js. */
declare const Diagram: any;

/** From id3core/render/web/stage.js. */
declare class Stage {
  constructor(root: HTMLElement, host: object);
  step: number;
  reveals: number;
  hidden: boolean;
  lacking: number | undefined;
  open(story: { name: string; total: number }): void;
  receive(run: string): unknown;
  setPredict(on: boolean): void;
}

/** The steps that the stage has. */
declare const held: { steps: Map<number, { place: unknown[] }>; unpacking: number };

/** The `reveals` that is past any step's questions. */
declare const ANSWER: number;
