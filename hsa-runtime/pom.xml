<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.heterodyne</groupId>
    <artifactId>heterodyne</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>hsa-runtime</artifactId>
  <description>Agents, AQL queues, signals and the platform description</description>

  <dependencies>
    <dependency>
      <groupId>dev.heterodyne</groupId>
      <artifactId>interconnect</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.heterodyne</groupId>
      <artifactId>kernel-compiler</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>2.21.2</version>
    </dependency>
  </dependencies>
</project>
