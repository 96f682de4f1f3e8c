package dev.heterodyne.hsail.helper;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.hsa.Handles;
import dev.heterodyne.hsa.image.Image;
import dev.heterodyne.hsa.image.Sampler;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.memory.Region;
import java.util.Arrays;

/**
 * An image instruction. Its operands are the image, the sampler, three coordinates, and for a store the texel in two
 * words. A texel that is read comes back in the first four words.
 */
public final class ImageAccess extends Helper {
    private static final int COORDINATES = 2;
    private static final int TEXEL = 5;

    private final Instruction instruction;
    private final boolean realCoordinates;
    private final Location location;

    public ImageAccess(Instruction instruction, Location location) {
        this.instruction = instruction;
        this.location = location;
        realCoordinates = instruction.get(Field.COORDINATE_TYPE) == DataType.F32.number();
    }

    @Override
    long run(Group group, long handle, long samplerHandle) {
        if (instruction.opcode() == Opcode.QUERYSAMPLER) {
            return sampler(group, handle).property(instruction.get(Field.SAMPLER_QUERY));
        }
        Image image = Handles.find(handle, Image.class);
        if (image == null || image.shape().geometry().number() != instruction.get(Field.GEOMETRY)) {
            throw group.worker.abort(
                    "used a handle that is no " + instruction.spelling(Field.GEOMETRY) + " image", location);
        } else if (instruction.opcode() == Opcode.QUERYIMAGE) {
            return image.shape().property(instruction.get(Field.IMAGE_QUERY));
        }
        Region memory = group.worker.regionAt(image.data());
        if (memory == null
                || memory.end() - image.data() < image.shape().bytes()
                || (instruction.opcode() == Opcode.STIMAGE && !memory.writable())) {
            throw group.worker.abort("used an image whose data lie outside every allocation", location);
        }
        long[] words = group.words;
        int[] at = {(int) words[COORDINATES], (int) words[COORDINATES + 1], (int) words[COORDINATES + 2]};
        if (instruction.opcode() == Opcode.STIMAGE) {
            image.store(at, new int[] {
                (int) words[TEXEL], (int) (words[TEXEL] >> 32), (int) words[TEXEL + 1], (int) (words[TEXEL + 1] >> 32)
            });
            return 0;
        }
        int[] texel = instruction.opcode() == Opcode.LDIMAGE
                ? image.load(at)
                : sampler(group, samplerHandle).read(image, real(at));
        for (int i = 0; i < texel.length; i++) {
            words[i] = texel[i];
        }
        return 0;
    }

    private double[] real(int[] coordinates) {
        return Arrays.stream(coordinates)
                .mapToDouble(bits -> realCoordinates ? (double) Float.intBitsToFloat(bits) : (double) bits)
                .toArray();
    }

    private Sampler sampler(Group group, long handle) {
        Sampler sampler = Handles.find(handle, Sampler.class);
        if (sampler == null) {
            throw group.worker.abort("used a handle that is no sampler", location);
        }
        return sampler;
    }
}
