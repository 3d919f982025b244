// Defaults and names that both the engine and the help need.

export const DEFAULT_DB = 'results/arena.db';
export const DEFAULT_GAMES_PER_BOT = 100;
export const DEFAULT_GAMES_PER_VERSION = 200;
export const DEFAULT_SUITE = { suite: 'regress.yaml', out: 'results/regress', seed: 1 } as const;
export const DEFAULT_GUARDS = { marginMs: 50, watchdogMs: 10_000, memoryMb: 1024 } as const;
export const DEFAULT_SPRT = { elo0: 0, elo1: 10, alpha: 0.05, beta: 0.05, model: 'normalized' } as const;
export const FORMATS = ['round-robin', 'gauntlet', 'swiss', 'adaptive'] as const;
export const RANKINGS = ['place', 'win'] as const;
/** A bot that has forfeited this many games and finished none stops its run. */
export const HOPELESS_FORFEITS = 20;
/** The environment variable with the secret that signs what goes through a queue. */
export const SECRET_VARIABLE = 'ARENA_QUEUE_SECRET';
export const DEFAULT_MAX_GAMES = 1_000_000;
