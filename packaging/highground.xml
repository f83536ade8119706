<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rtsmap">
    <comment>Highground map</comment>
    <icon name="highground"/>
    <glob pattern="*.rtsmap"/>
    <magic>
      <match type="string" offset="0" value="RTSMAP\r\n"/>
    </magic>
  </mime-type>
</mime-info>
