<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.heterodyne</groupId>
  <artifactId>heterodyne</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>Heterodyne</name>
  <description>An emulator of a heterogeneous computer, presented as an OpenCL platform</description>

  <modules>
    <module>memory-svm</module>
    <module>interconnect</module>
    <module>emulator-core</module>
    <module>kernel-compiler</module>
    <module>hsa-runtime</module>
    <module>isa-hsail</module>
    <module>isa-pacdsp-vliw</module>
    <module>isa-ncube-node</module>
    <module>isa-x86-subset</module>
    <module>opencl-runtime</module>
    <module>analysis</module>
    <module>parallelizer</module>
    <module>cli</module>
    <module>benchmarks</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Not "release": javac refuses it together with exports from java.base. -->
    <maven.compiler.source>25</maven.compiler.source>
    <maven.compiler.target>25</maven.compiler.target>
    <surefire.failIfNoSpecifiedTests>false</surefire.failIfNoSpecifiedTests>
    <jmh.version>1.37</jmh.version>
    <picocli.version>4.7.7</picocli.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
          <configuration>
            <compilerArgs>
              <arg>--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED</arg>
              <arg>--add-exports=java.base/jdk.internal.vm.vector=ALL-UNNAMED</arg>
              <!-- Each indy concatenation spins classes at first use, which start-up pays for. -->
              <arg>-XDstringConcat=inline</arg>
            </compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
          <configuration>
            <argLine>@${maven.multiModuleProjectDirectory}/jvm.options -XX:+UseSerialGC</argLine>
            <trimStackTrace>false</trimStackTrace>
            <systemPropertyVariables>
              <heterodyne.root>${maven.multiModuleProjectDirectory}</heterodyne.root>
            </systemPropertyVariables>
          </configuration>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.5.1</version>
          <configuration>
            <java>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <id>lint</id>
      <modules>
        <module>.ci/lint</module>
      </modules>
    </profile>
  </profiles>
</project>
