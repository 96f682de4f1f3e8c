<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.heterodyne</groupId>
    <artifactId>heterodyne</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>isa-ncube-node</artifactId>
  <description>The nCUBE node, its compiler and libraries, and the cube</description>

  <dependencies>
    <dependency>
      <groupId>dev.heterodyne</groupId>
      <artifactId>hsa-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
