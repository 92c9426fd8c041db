<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="trees" tilewidth="48" tileheight="64" tilecount="40" columns="8">
 <tileoffset x="-16" y="0"/>
 <image source="trees.png" width="384" height="320"/>
 <tile id="0">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff44734a"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="1">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff45744b"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="2">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff46704a"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="3">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff295341"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="4">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff2a5541"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="5">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff356946"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="6">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff4d724a"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="7">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ffa54f43"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="8">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff936042"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="9">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff955e96"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="10">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff935d90"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="11">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff2c5b43"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="12">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff305f44"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="13">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff316444"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="14">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff634339"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="15">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff336547"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="16" y="48" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="16">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff346747"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="16" y="48" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="17">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff306246"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="16" y="48" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="18">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff285d44"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="16" y="48" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="19">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff275a44"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="16" y="48" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="20">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff275a44"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="16" y="48" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="21">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff676c81"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="22">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff676c80"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="23">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff686e81"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="24">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff696b85"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="25">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff63667f"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="26">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff636580"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="17" y="52" width="14" height="12"/></objectgroup>
 </tile>
 <tile id="27">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff6f738c"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="16" y="48" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="28">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff6d7289"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="16" y="48" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="29">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff524049"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="21" y="56" width="6" height="8"/></objectgroup>
 </tile>
 <tile id="30">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff7c545f"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="16" y="48" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="31">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff724f3f"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="9" y="52" width="30" height="12"/></objectgroup>
 </tile>
 <tile id="32">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff60647c"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="50" width="48" height="14"/></objectgroup>
 </tile>
 <tile id="33">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff5d617a"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="50" width="48" height="14"/></objectgroup>
 </tile>
 <tile id="34">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff636c7e"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="9" y="48" width="30" height="16"/></objectgroup>
 </tile>
</tileset>
