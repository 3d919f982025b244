// 'triangle-arena/bots'.
export { default as random } from '../random.ts';
export { default as greedy } from '../greedy.ts';
export { default as alphabeta } from '../alphabeta.ts';
export { default as mcts } from '../mcts.ts';
export { default as strongest } from '../strongest.ts';
export { default as leveled } from '../leveled.ts';
export { default as level1 } from '../level1.ts';
export { default as level2 } from '../level2.ts';
export { default as level3 } from '../level3.ts';
export { default as level4 } from '../level4.ts';
export { default as level5 } from '../level5.ts';
export { default as level6 } from '../level6.ts';
export { default as level7 } from '../level7.ts';
export { default as level8 } from '../level8.ts';
export { default as level9 } from '../level9.ts';
export { default as level10 } from '../level10.ts';
