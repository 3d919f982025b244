// oxlint-disable-next-line triple-slash-reference -- Only a reference brings declarations of files into a project.
/// <reference path="./files.d.ts" preserve="true" />
// 'triangle-arena/sdk': the part of the package that also runs in a browser.
// Stored bots get it from the arena that runs them, so never remove an export.
export * from '../sdk/index.ts';

export { InputError, Interrupted, OperationError } from '../base/errors.ts';
export { resultOf, type Forfeit, type ForfeitReason, type GameRecord, type MoveNote } from '../match/record.ts';
export { createPlayer, type EmbeddedPlayer, type PlayerOptions } from './player.ts';
export { describePosition, type GameChoice, type PositionView } from './position.ts';
