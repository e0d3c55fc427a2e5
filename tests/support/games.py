from xblast_server.maps.catalogue import load_games

GAMES, _ = load_games()
XBLAST, CANDY = GAMES["xblast"], GAMES["candy"]
CLASSIC = XBLAST.levels["classic"]
