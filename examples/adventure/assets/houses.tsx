<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="houses" tilewidth="80" tileheight="80" tilecount="5" columns="5">
 <tileoffset x="-32" y="0"/>
 <image source="houses.png" width="400" height="80"/>
 <tile id="0">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ffae7164"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="8" y="40" width="64" height="38"/></objectgroup>
 </tile>
 <tile id="1">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff6c8495"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="8" y="40" width="64" height="38"/></objectgroup>
 </tile>
 <tile id="2">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff9d7f69"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="8" y="40" width="64" height="38"/></objectgroup>
 </tile>
 <tile id="3">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ffad7761"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="22" y="64" width="36" height="14"/></objectgroup>
 </tile>
 <tile id="4">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff606577"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="16" y="32" width="16" height="48"/><object id="2" x="64" y="32" width="16" height="48"/></objectgroup>
 </tile>
</tileset>
