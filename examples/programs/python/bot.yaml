name: python-starter
command: python3 bot.py
extras: [gains] # what each legal move earns at once
params:
  noise: { default: 0.1, min: 0, max: 1, description: How often it plays at random }
