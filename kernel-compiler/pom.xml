<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.heterodyne</groupId>
    <artifactId>heterodyne</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>kernel-compiler</artifactId>
  <description>OpenCL C to IR, and the parts that all code generators share</description>

  <dependencies>
    <dependency>
      <groupId>dev.heterodyne</groupId>
      <artifactId>emulator-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The math and device libraries are compiled once, here, by the compiler that was just built. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>math-library</id>
            <phase>process-classes</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.heterodyne.compiler.math.build.LibraryCompiler</mainClass>
              <arguments>
                <argument>${project.build.outputDirectory}/dev/heterodyne/compiler/math/ir</argument>
                <argument>${project.basedir}/src/main/opencl/math</argument>
                <argument>${project.build.sourceDirectory}</argument>
                <argument>${project.basedir}/../emulator-core/src/main/java/dev/heterodyne/core/ir</argument>
                <argument>${project.basedir}/../emulator-core/src/main/java/dev/heterodyne/core/pass</argument>
              </arguments>
            </configuration>
          </execution>
          <execution>
            <id>device-library</id>
            <phase>process-classes</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.heterodyne.compiler.library.build.UnitCompiler</mainClass>
              <arguments>
                <argument>${project.build.outputDirectory}/dev/heterodyne/compiler/library/units</argument>
                <argument>${project.basedir}/src/main/opencl/library</argument>
                <argument>${project.build.sourceDirectory}/dev/heterodyne/compiler/clang</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
