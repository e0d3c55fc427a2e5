from . import blocks, children, critters, fire, music, scenery, score, sounds, tiled

for module in (blocks, fire, critters, score, children, scenery, tiled, sounds, music):
    module.make()
