<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.heterodyne</groupId>
    <artifactId>heterodyne</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>isa-pacdsp-vliw</artifactId>
  <description>The PACDSP core, its compiler, and the PACDUO chip as an agent</description>

  <dependencies>
    <dependency>
      <groupId>dev.heterodyne</groupId>
      <artifactId>hsa-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
