"""Makes every image and sound in `xblast_assets`. Run it with `make art`."""
