package dev.heterodyne.x86.gdb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.util.HexFormat;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** One debugger's socket, as packets of the form {@code $data#checksum}. Each character of a string is a byte. */
final class Connection extends SimpleChannelInboundHandler<ByteBuf> {
    static final int PACKET_BYTES = 0x4000;

    /** What {@link #receive} gives for a packet that is too long. No packet can hold this character. */
    static final String OVERSIZED = "$";

    private static final String CLOSED = "#";
    private static final char CONTROL_C = 3;

    /** A debugger waits for each reply before it sends more. */
    private static final int MOST_UNANSWERED = 64;

    private final Channel channel;
    private final BlockingQueue<String> packets = new LinkedBlockingQueue<>();
    private volatile Runnable onInterrupt = () -> {};
    private volatile String lastSent = "";

    /** The packet that is arriving: null between packets. Its checksum is null until its data has ended. */
    private @Nullable StringBuilder data;

    private @Nullable StringBuilder checksum;

    Connection(Channel channel) {
        this.channel = channel;
    }

    /** The action follows a Ctrl-C, and the loss of the connection. */
    void onInterrupt(Runnable action) {
        onInterrupt = action;
    }

    /** Returns null once the debugger has gone. */
    @Nullable
    String receive() throws InterruptedException {
        String packet = packets.take();
        return packet.equals(CLOSED) ? null : packet;
    }

    boolean isOpen() {
        return channel.isOpen();
    }

    void send(String reply) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < reply.length(); i++) {
            char next = reply.charAt(i);
            if ("#$}*".indexOf(next) < 0) {
                escaped.append(next);
            } else {
                escaped.append('}').append((char) (next ^ 0x20));
            }
        }
        lastSent = "$" + escaped + "#" + checksumOf(escaped);
        channel.writeAndFlush(Unpooled.copiedBuffer(lastSent, ISO_8859_1)).awaitUninterruptibly();
    }

    void close() {
        channel.close().awaitUninterruptibly();
    }

    private static String checksumOf(CharSequence text) {
        return HexFormat.of().toHexDigits((byte) text.chars().sum());
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
        while (bytes.isReadable() && channel.isOpen()) {
            take((char) bytes.readUnsignedByte());
        }
    }

    private void take(char next) {
        if (next == '$') {
            data = new StringBuilder();
            checksum = null;
        } else if (data == null) {
            if (next == CONTROL_C) {
                onInterrupt.run();
            } else if (next == '-') {
                acknowledge(lastSent);
            }
        } else if (checksum != null) {
            if (checksum.append(next).length() == 2) {
                finish(data.toString(), checksum.toString());
                data = null;
            }
        } else if (next == '#') {
            checksum = new StringBuilder();
        } else if (data.length() <= PACKET_BYTES) {
            data.append(next);
        }
    }

    private void finish(String packet, String sum) {
        boolean oversized = packet.length() > PACKET_BYTES;
        if (oversized || sum.equalsIgnoreCase(checksumOf(packet))) {
            acknowledge("+");
            packets.add(oversized ? OVERSIZED : packet);
        } else {
            acknowledge("-");
        }
    }

    /** A peer that sends without reading is dropped, since it would fill the memory. */
    private void acknowledge(String text) {
        if (channel.isWritable() && packets.size() < MOST_UNANSWERED) {
            var _ = channel.writeAndFlush(Unpooled.copiedBuffer(text, ISO_8859_1));
        } else {
            var _ = channel.close();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        onInterrupt.run();
        packets.add(CLOSED);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        var _ = channel.close();
    }
}
