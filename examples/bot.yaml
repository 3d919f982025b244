# arena run ./examples/bot.yaml:order=0/0.5/1 random
name: python
command: python3 bot.py
params:
  order: { default: 0.2, min: 0, max: 1, description: How often it takes the first legal move }
