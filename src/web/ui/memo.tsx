import { Component, type ComponentChildren } from 'preact';

interface MemoProps {
  /** All that the drawing depends on. */
  readonly inputs: string;
  readonly draw: () => ComponentChildren;
}

/** One of very many things, which is drawn again only when its inputs change. */
export class Memo extends Component<MemoProps> {
  override shouldComponentUpdate({ inputs }: MemoProps): boolean {
    return inputs !== this.props.inputs;
  }

  render(): ComponentChildren {
    return this.props.draw();
  }
}
