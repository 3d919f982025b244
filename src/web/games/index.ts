import { isBuiltIn, type GameName } from '../../games/index.ts';
import type { GameView } from '../board/view.ts';
import { duelView } from './duel/index.ts';
import { plainView } from './plain/index.ts';
import { trigonyView } from './trigony/index.ts';

const OWN_VIEWS: Readonly<Record<GameName, GameView>> = { duel: duelView, trigony: trigonyView };

export function viewOf(game: string): GameView {
  return isBuiltIn(game) ? OWN_VIEWS[game] : plainView;
}
