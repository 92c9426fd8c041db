<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="sheet" tilewidth="16" tileheight="16" tilecount="32" columns="8" objectalignment="bottom">
 <image source="sheet.png" width="128" height="64"/>
 <tile id="8" type="Slime"/>
 <tile id="11" type="Coin"/>
 <tile id="16">
  <properties>
   <property name="channel" value="ground"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="channel" value="ground"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="channel" value="ground"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,0 16,-16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="19">
  <properties>
   <property name="channel" value="ground"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="channel" value="plank"/>
   <property name="one_way" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="24" type="Checkpoint"/>
 <tile id="27" type="Goal"/>
</tileset>
