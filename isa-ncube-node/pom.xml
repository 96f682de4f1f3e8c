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
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
      <version>5.19.1</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The nodes' libraries are compiled once, here, by the compiler that was just built. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>node-library</id>
            <phase>process-classes</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.heterodyne.ncube.toolchain.LibraryBuilder</mainClass>
              <arguments>
                <argument>${project.build.outputDirectory}/dev/heterodyne/ncube/toolchain/standard.lib</argument>
                <argument>${project.basedir}/src/main/c</argument>
                <argument>${project.build.sourceDirectory}</argument>
                <argument>${project.basedir}/../kernel-compiler/src/main</argument>
                <argument>${project.basedir}/../emulator-core/src/main/java/dev/heterodyne/core/pass</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
