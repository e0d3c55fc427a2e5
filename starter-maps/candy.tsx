<?xml version='1.0' encoding='UTF-8'?>
<tileset name="candy" tilewidth="80" tileheight="112" tilecount="30" columns="0">
 <tile id="0" type="snow">
  <image source="candy/snow.png" width="40" height="40" />
 </tile>
 <tile id="1" type="path">
  <image source="candy/path.png" width="40" height="40" />
 </tile>
 <tile id="2" type="planks">
  <image source="candy/planks.png" width="40" height="40" />
 </tile>
 <tile id="3" type="chequers">
  <image source="candy/chequers.png" width="40" height="40" />
 </tile>
 <tile id="4" type="wall">
  <image source="candy/wall.png" width="40" height="52" />
 </tile>
 <tile id="5" type="board">
  <image source="candy/board.png" width="40" height="52" />
 </tile>
 <tile id="6" type="desk">
  <image source="candy/desk.png" width="40" height="48" />
 </tile>
 <tile id="7" type="shelf">
  <image source="candy/shelf.png" width="40" height="64" />
 </tile>
 <tile id="8" type="tree">
  <image source="candy/tree.png" width="80" height="112" />
 </tile>
 <tile id="9" type="rock">
  <image source="candy/rock.png" width="40" height="44" />
 </tile>
 <tile id="10" type="fence">
  <image source="candy/fence.png" width="40" height="48" />
 </tile>
 <tile id="11" type="snowman">
  <image source="candy/snowman.png" width="40" height="68" />
 </tile>
 <tile id="12" type="garland">
  <image source="candy/garland.png" width="40" height="40" />
 </tile>
 <tile id="13" type="peanut-small">
  <image source="candy/peanut-small.png" width="32" height="40" />
 </tile>
 <tile id="14" type="mandarin-small">
  <image source="candy/mandarin-small.png" width="32" height="40" />
 </tile>
 <tile id="15" type="peanut-big">
  <image source="candy/peanut-big.png" width="32" height="40" />
 </tile>
 <tile id="16" type="mandarin-big">
  <image source="candy/mandarin-big.png" width="32" height="40" />
 </tile>
 <tile id="17" type="skates">
  <image source="candy/skates.png" width="32" height="40" />
 </tile>
 <tile id="18" type="shield">
  <image source="candy/shield.png" width="32" height="40" />
 </tile>
 <tile id="19" type="ice">
  <image source="candy/ice.png" width="32" height="40" />
 </tile>
 <tile id="20" type="coal">
  <image source="candy/coal.png" width="32" height="40" />
 </tile>
 <tile id="21" type="spawn-red">
  <image source="candy/spawn-red.png" width="40" height="40" />
 </tile>
 <tile id="22" type="spawn-player-red">
  <image source="candy/spawn-player-red.png" width="48" height="64" />
 </tile>
 <tile id="23" type="boss-red">
  <image source="candy/boss-red.png" width="80" height="112" />
 </tile>
 <tile id="24" type="spawn-black">
  <image source="candy/spawn-black.png" width="40" height="40" />
 </tile>
 <tile id="25" type="spawn-player-black">
  <image source="candy/spawn-player-black.png" width="48" height="64" />
 </tile>
 <tile id="26" type="boss-black">
  <image source="candy/boss-black.png" width="80" height="112" />
 </tile>
 <tile id="27" type="collision">
  <image source="candy/collision.png" width="40" height="40" />
 </tile>
 <tile id="28" type="scene-rect-top-left">
  <image source="candy/scene-rect-top-left.png" width="40" height="40" />
 </tile>
 <tile id="29" type="scene-rect-bottom-right">
  <image source="candy/scene-rect-bottom-right.png" width="40" height="40" />
 </tile>
</tileset>
