name: cpp-starter
build: c++ -std=c++17 -O2 -o bot bot.cpp
command: ./bot
extras: [gains] # what each legal move earns at once
params:
  noise: { default: 0.1, min: 0, max: 1, description: How often it plays at random }
