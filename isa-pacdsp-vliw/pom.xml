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

  <build>
    <plugins>
      <!-- The routines for floating point and division are compiled to the IR once, here. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>arithmetic-routines</id>
            <phase>process-classes</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.heterodyne.compiler.math.build.LibraryCompiler</mainClass>
              <arguments>
                <argument>${project.build.outputDirectory}/dev/heterodyne/pacdsp/compiler/lower/routines</argument>
                <argument>${project.basedir}/src/main/opencl/arithmetic</argument>
                <argument>${project.basedir}/../emulator-core/src/main/java/dev/heterodyne/core/ir</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
