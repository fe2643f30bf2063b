<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.lifeguard</groupId>
    <artifactId>lifeguard-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>lifeguard-agent</artifactId>
  <description>Watches a game's pools and records what it finds; also the JUnit extension</description>

  <properties>
    <!-- javac does not allow a release number together with exports from java.base. -->
    <maven.compiler.release />
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <javadoc.sources>dev/lifeguard/junit/*.java</javadoc.sources>
  </properties>

  <dependencies>
    <!-- The build of Byte Buddy that leaves ASM outside, so that it shares one copy with us. -->
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy-dep</artifactId>
      <version>1.18.7</version>
      <exclusions>
        <exclusion>
          <groupId>codes.rafael.asmjdkbridge</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>9.11.1</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
      <version>9.11.1</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-analysis</artifactId>
      <version>9.11.1</version>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>

    <!-- The benchmarks and their peers. -->
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-common</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-transport</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-pool2</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>lifeguard-agent</finalName>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>..</directory>
        <targetPath>META-INF</targetPath>
        <includes>
          <include>LICENSE</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-Xlint:-options</arg>
                <arg>--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED</arg>
                <arg>--add-exports=java.base/jdk.internal.vm=ALL-UNNAMED</arg>
                <arg>--add-exports=java.base/jdk.internal.vm.annotation=ALL-UNNAMED</arg>
                <!-- Each dynamic concatenation would cost start-up time when first used. -->
                <arg>-XDstringConcat=inline</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>org.openjdk.jmh</groupId>
                  <artifactId>jmh-generator-annprocess</artifactId>
                  <version>${jmh.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </execution>
          <execution>
            <id>launcher</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <release>8</release>
              <compileSourceRoots>${project.basedir}/src/launcher/java</compileSourceRoots>
              <compilerArgs combine.children="append">
                <arg>-Xlint:-options</arg>
                <arg>${errorprone.main}</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- In a game, the agent exports these packages to itself. -->
          <argLine>--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED --add-exports=java.base/jdk.internal.vm=ALL-UNNAMED --add-opens=java.base/java.lang=ALL-UNNAMED</argLine>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
            <manifestEntries>
              <Premain-Class>dev.lifeguard.launcher.Launcher</Premain-Class>
              <Agent-Class>dev.lifeguard.launcher.Launcher</Agent-Class>
              <Can-Retransform-Classes>true</Can-Retransform-Classes>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <relocations>
                <!-- Every class loader delegates this prefix; see BootClassInjector. -->
                <relocation>
                  <pattern>dev.lifeguard.agent.ledger</pattern>
                  <shadedPattern>java.lifeguard.ledger</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>net.bytebuddy</pattern>
                  <shadedPattern>dev.lifeguard.shaded.bytebuddy</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.objectweb</pattern>
                  <shadedPattern>dev.lifeguard.shaded.objectweb</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.snakeyaml</pattern>
                  <shadedPattern>dev.lifeguard.shaded.snakeyaml</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>net.bytebuddy:*</artifact>
                  <excludes>
                    <exclude>META-INF/LICENSE</exclude>
                    <exclude>META-INF/NOTICE</exclude>
                    <exclude>net/bytebuddy/agent/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>META-INF/versions/**</exclude>
                  </excludes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <!-- A game waits for these classes, so they are not compressed. BootClassInjector wants the ledger first. -->
            <id>store-start-up-classes</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="jar" location="${project.build.directory}/${project.build.finalName}.jar" />
                <move file="${jar}" tofile="${jar}.all" />
                <zip destfile="${jar}.stored" compress="false" filesonly="true">
                  <zipfileset src="${jar}.all" includes="META-INF/MANIFEST.MF java/** dev/lifeguard/agent/** **/objectweb/**" />
                  <zipfileset src="${jar}.all" includes="**/asm/Advice* **/description/** **/matcher/** **/utility/**" />
                </zip>
                <zip destfile="${jar}" keepcompression="true" duplicate="preserve">
                  <zipfileset src="${jar}.stored" includes="META-INF/** java/**" />
                  <zipfileset src="${jar}.stored" />
                  <zipfileset src="${jar}.all" />
                </zip>
                <delete file="${jar}.stored" />
                <delete file="${jar}.all" />
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>bench</id>
      <properties>
        <bench.forks>3</bench.forks>
        <bench.parts>all</bench.parts>
        <bench.agent>${project.build.directory}/lifeguard-agent.jar</bench.agent>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>integration-test</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <classpathScope>test</classpathScope>
                  <arguments>
                    <argument>-Dbench.agent=${bench.agent}</argument>
                    <argument>-classpath</argument>
                    <classpath />
                    <argument>dev.lifeguard.agent.bench.Compare</argument>
                    <argument>${bench.forks}</argument>
                    <argument>${bench.parts}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
