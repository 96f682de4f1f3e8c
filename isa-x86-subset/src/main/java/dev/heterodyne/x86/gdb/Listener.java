package dev.heterodyne.x86.gdb;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** The listening socket. One connection may wait for its turn, and any more are closed. */
final class Listener {
    static final String LOOPBACK = "127.0.0.1";

    private final EventLoopGroup loop =
            new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("gdb-socket", true), NioIoHandler.newFactory());
    private final BlockingQueue<Connection> waiting = new ArrayBlockingQueue<>(1);
    private final int port;

    Listener(int wanted) throws IOException {
        ChannelFuture binding = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .option(ChannelOption.SO_REUSEADDR, true)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.ALLOCATOR, new UnpooledByteBufAllocator(false))
                .childHandler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        Connection connection = new Connection(channel);
                        channel.pipeline().addLast(connection);
                        if (!waiting.offer(connection)) {
                            var _ = channel.close();
                        }
                    }
                })
                .bind(LOOPBACK, wanted)
                .awaitUninterruptibly();
        if (!binding.isSuccess()) {
            close();
            throw new IOException(
                    "cannot listen for gdb on " + LOOPBACK + ":" + wanted + ": "
                            + binding.cause().getMessage(),
                    binding.cause());
        }
        port = ((InetSocketAddress) binding.channel().localAddress()).getPort();
    }

    int port() {
        return port;
    }

    Connection accept() throws InterruptedException {
        return waiting.take();
    }

    /** Closes the connections too. */
    void close() {
        var _ = loop.shutdownGracefully();
    }
}
