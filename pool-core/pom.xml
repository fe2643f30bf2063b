<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.lifeguard</groupId>
    <artifactId>lifeguard-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>pool-core</artifactId>
  <description>The Generator/Distributor object pool</description>

  <properties>
    <maven.compiler.release>8</maven.compiler.release>
    <maven.compiler.testRelease>17</maven.compiler.testRelease>
  </properties>

</project>
