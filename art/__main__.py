from . import blocks, critters, fire, music, score, sounds

for module in (blocks, fire, critters, score, sounds, music):
    module.make()
