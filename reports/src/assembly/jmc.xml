<?xml version="1.0" encoding="UTF-8"?>
<!-- The Mission Control plug-in: its rules and the shared reading, which need no library of ours. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>jmc</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <fileSet>
      <directory>src/main/jmc</directory>
      <outputDirectory/>
    </fileSet>
    <fileSet>
      <directory>${project.build.outputDirectory}</directory>
      <outputDirectory/>
      <includes>
        <include>META-INF/LICENSE</include>
        <include>dev/lifeguard/agent/text/terminal/**</include>
        <include>dev/lifeguard/reports/sizing/**</include>
        <include>dev/lifeguard/reports/jmc/**</include>
        <include>dev/lifeguard/reports/model/**</include>
        <include>dev/lifeguard/reports/performance/**</include>
        <include>dev/lifeguard/reports/reading/**</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
