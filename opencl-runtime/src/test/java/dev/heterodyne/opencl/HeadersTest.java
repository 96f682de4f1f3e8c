package dev.heterodyne.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The numbers that Java repeats from elsewhere still agree with their sources. */
class HeadersTest {
    private static String header(String name) throws IOException {
        return Files.readString(Path.of("/usr/include/CL", name));
    }

    @Test
    void callsAreInTheOrderOfTheDispatchTable() throws IOException {
        String icd = header("cl_icd.h");
        List<String> slots = Pattern.compile("[\\s*](cl[A-Z]\\w+);")
                .matcher(icd.substring(icd.indexOf("typedef struct _cl_icd_dispatch")))
                .results()
                .map(match -> match.group(1))
                // Newer headers name a slot in both branches of a version check.
                .distinct()
                .toList();
        assertThat(Arrays.stream(Call.values()).map(Call::name)).containsExactlyElementsOf(slots);
    }

    @Test
    void errorCodesAndCommandTypesAreThoseOfTheHeader() throws Exception {
        String cl = header("cl.h");
        for (Field field : Status.class.getDeclaredFields()) {
            assertThat(cl).containsPattern("#define CL_" + field.getName() + " +" + field.getInt(null) + "\\s");
        }
        for (CommandType type : CommandType.values()) {
            assertThat(cl).containsPattern("#define CL_COMMAND_%s +0x%X\\s".formatted(type, type.code));
        }
    }

    @Test
    void thePlatformReportsTheProjectsVersion() throws IOException {
        assertThat(Path.of(System.getProperty("heterodyne.root"), "pom.xml"))
                .content()
                .containsPattern("heterodyne</artifactId>\\s*<version>" + Platform.RELEASE + "<");
    }
}
