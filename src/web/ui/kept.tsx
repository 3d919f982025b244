import { Component, type ComponentChildren } from 'preact';

interface KeptProps {
  /** All that the drawing depends on. */
  readonly state: string;
  readonly draw: () => ComponentChildren;
}

/** One of very many things, which is drawn again only when its state changes. */
export class Kept extends Component<KeptProps> {
  override shouldComponentUpdate({ state }: KeptProps): boolean {
    return state !== this.props.state;
  }

  render(): ComponentChildren {
    return this.props.draw();
  }
}
