<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.heterodyne</groupId>
    <artifactId>heterodyne</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>opencl-runtime</artifactId>
  <description>OpenCL objects and rules, and the ICD library</description>

  <dependencies>
    <dependency>
      <groupId>dev.heterodyne</groupId>
      <artifactId>hsa-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>icd-library</id>
            <phase>process-classes</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${project.basedir}/src/main/c/build</executable>
              <arguments>
                <argument>${java.home}</argument>
                <argument>${project.build.directory}/libheterodyne.so</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
