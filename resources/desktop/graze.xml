<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-graze-scene">
    <comment>Graze scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="graze"/>
    <glob pattern="*.graze"/>
  </mime-type>
  <mime-type type="application/x-graze-trace">
    <comment>Graze trace of a game</comment>
    <sub-class-of type="text/plain"/>
    <icon name="graze"/>
    <glob pattern="*.grazetrace"/>
  </mime-type>
</mime-info>
