<?xml version='1.0' encoding='UTF-8'?>
<tileset name="xblast" tilewidth="64" tileheight="48" tilecount="9" columns="0">
 <tile id="0" type="floor">
  <image source="xblast/floor.png" width="64" height="48" />
 </tile>
 <tile id="1" type="wall">
  <image source="xblast/wall.png" width="64" height="48" />
 </tile>
 <tile id="2" type="crate">
  <image source="xblast/crate.png" width="64" height="48" />
 </tile>
 <tile id="3" type="bonus-bomb">
  <image source="xblast/bonus-bomb.png" width="64" height="48" />
 </tile>
 <tile id="4" type="bonus-range">
  <image source="xblast/bonus-range.png" width="64" height="48" />
 </tile>
 <tile id="5" type="spawn-1">
  <image source="xblast/spawn-1.png" width="64" height="48" />
 </tile>
 <tile id="6" type="spawn-2">
  <image source="xblast/spawn-2.png" width="64" height="48" />
 </tile>
 <tile id="7" type="spawn-3">
  <image source="xblast/spawn-3.png" width="64" height="48" />
 </tile>
 <tile id="8" type="spawn-4">
  <image source="xblast/spawn-4.png" width="64" height="48" />
 </tile>
</tileset>
