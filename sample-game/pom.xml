<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.lifeguard</groupId>
    <artifactId>lifeguard-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>sample-game</artifactId>
  <description>A fishing game with faults that can be switched on, and the end-to-end tests</description>

</project>
